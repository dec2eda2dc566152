// The baseline of start-up time and memory.

#include <QApplication>
#include <QMainWindow>
#include <QScreen>
#include <Qsci/qsciscintilla.h>

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new QsciScintilla);
    window.resize(QSize(1200, 780).boundedTo(window.screen()->availableSize()));
    window.show();
    return QApplication::exec();
}
