// Preloaded into a program, it prints a line once the first window has been painted.

#include <QCoreApplication>

#include <cstdio>

namespace {

class PaintProbe : public QObject
{
public:
    using QObject::QObject;

    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() != QEvent::Paint)
            return false;
        qApp->removeEventFilter(this);
        // All widgets of a window are painted in one turn of the event loop.
        QMetaObject::invokeMethod(
            this,
            [] {
                std::puts("painted");
                std::fflush(stdout);
            },
            Qt::QueuedConnection);
        return false;
    }
};

void installProbe()
{
    qApp->installEventFilter(new PaintProbe(qApp));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installProbe)
