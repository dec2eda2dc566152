#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "support/TestWindow.h"
#include "templates/Templates.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QButtonGroup>
#include <QDialog>
#include <QScrollArea>

using namespace jobsmith;

namespace {

QString spokenNameOf(QWidget *widget)
{
    // The text of a combo box is its name only for want of another.
    return widget->accessibleName().isEmpty()
               ? QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name)
               : widget->accessibleName();
}

QWidget *focusOwnerOf(QWidget *widget)
{
    return widget->focusProxy() ? focusOwnerOf(widget->focusProxy()) : widget;
}

/// Goes round the window with the Tab key, and tells what a keyboard or a screen reader would miss.
QStringList faultsIn(QWidget &window)
{
    QTest::qWait(50);
    QList<QWidget *> visited;
    QStringList faults;
    for (int presses = 0; presses < 300; ++presses) {
        test::TestWindow::press(Qt::Key_Tab);
        if (QWidget *now = QApplication::focusWidget(); now && !visited.contains(now))
            visited << now;
        else if (now == visited.value(0))
            break;
    }
    for (QWidget *widget : window.findChildren<QWidget *>()) {
        if (!widget->isVisible() || !widget->isEnabled()
            || (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->window() != &window
            || widget->focusProxy())
            continue;
        const QString name = spokenNameOf(widget);
        if (name.isEmpty())
            faults << u"A %1 has no name."_s.arg(
                QLatin1StringView(widget->metaObject()->className()));
        if (const QWidget *top = window.childAt(widget->mapTo(&window, widget->rect().center()));
            qobject_cast<QDialog *>(&window) && top != widget && !widget->isAncestorOf(top))
            faults << u"%1 is covered."_s.arg(name);
        // The arrow keys move within a group.
        const auto *button = qobject_cast<QAbstractButton *>(widget);
        if (!visited.contains(focusOwnerOf(widget))
            && !(button && (button->group() || button->autoExclusive())))
            faults << u"Tab misses %1."_s.arg(name);
    }
    // Tab goes down, or else to the right, but for the one step that takes it back to the top.
    QStringList leaps;
    const auto boxOf = [&](const QWidget *widget) {
        return QRect(widget->mapTo(&window, QPoint()), widget->size());
    };
    const auto scrollerOf = [](QWidget *widget) {
        while (widget && !qobject_cast<QScrollArea *>(widget))
            widget = widget->parentWidget();
        return widget;
    };
    for (qsizetype index = 0; index < visited.size(); ++index) {
        QWidget *from = visited[index];
        QWidget *to = visited[(index + 1) % visited.size()];
        const bool isRight = boxOf(to).left() > boxOf(from).left();
        if (scrollerOf(from) == scrollerOf(to) && !isRight
            && boxOf(to).center().y() < boxOf(from).top() + 8)
            leaps << u"Tab goes back from %1 to %2."_s.arg(spokenNameOf(from), spokenNameOf(to));
    }
    if (leaps.size() > 1)
        faults += leaps;
    if (!faults.isEmpty()) {
        QStringList order;
        std::ranges::transform(visited, std::back_inserter(order), spokenNameOf);
        qInfo() << "The order is" << order;
    }
    return faults;
}

} // namespace

class TestAccessibility : public QObject
{
    Q_OBJECT

private slots:
    void eachControlHasANameAndItsTurn_data()
    {
        QTest::addColumn<QByteArray>("templateName");
        QTest::addColumn<QByteArrayList>("clicks");
        const auto row = [](const QByteArray &name, const QByteArrayList &clicks) {
            QTest::newRow(QByteArray(name + ": " + clicks.join(", "))) << name << clicks;
        };
        for (const char *page : {"Home", "Jobs", "Templates", "Targets", "YAML Config", "Split",
                                 "Parameters", "Secrets", "Variables", "Data", "SSH", "Preview"})
            row("distributed", {page});
        row("distributed", {"Jobs", "Disk use"});
        row("distributed", {"Targets", "Add a cluster"});
        row("sweep", {"Sweep…", "Add a parameter"});
        row("hello-world-kubernetes", {});
        row("hello-world-valohai", {});
    }

    void eachControlHasANameAndItsTurn()
    {
        QFETCH(QByteArray, templateName);
        QFETCH(QByteArrayList, clicks);
        const test::Cli cli;
        cli.wait(cli.submit(test::job()));
        test::TestWindow ui(cli);
        ui.window().resize(1400, 900);
        ui.open(*templates::text(QString::fromLatin1(templateName)));
        ui.choose("Isolation", "None");
        ui.click("Editor");
        for (const QByteArray &name : std::as_const(clicks))
            ui.click(name);
        QTest::qWait(50);
        QWidget *dialog = QApplication::activeModalWidget();
        QCOMPARE(faultsIn(dialog ? *dialog : ui.window()).join(u' '), QString());
    }

    void eachControlOfAComparisonToo()
    {
        const test::Cli cli;
        cli.run(
            {"submit", "-", "--isolation", "none", "--sweep", "rate=1,2", "--repeats", "--follow"},
            test::job(test::role("main", {"echo loss=1"}), "parameters: {rate: 1}\n"));
        test::TestWindow ui(cli);
        ui.click("Jobs");
        TRY_CONTAINS(ui.textIfShown("Best run"), "Best"_L1);
        QCOMPARE(faultsIn(ui.window()).join(u' '), QString());
    }
};

JOBSMITH_TEST(TestAccessibility)
#include "tst_Accessibility.moc"
