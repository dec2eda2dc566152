#include "support/Suite.h"

#include <QCoreApplication>
#include <QMap>
#include <QTest>

namespace jobsmith::test {
namespace {

QMap<QString, TestFactory> &subjects()
{
    static QMap<QString, TestFactory> registered;
    return registered;
}

} // namespace

bool registerTest(const char *className, TestFactory create)
{
    subjects().insert(QString::fromLatin1(className).mid(qstrlen("Test")), create);
    return true;
}

int runSubject()
{
    QStringList arguments = QCoreApplication::arguments();
    const TestFactory create = subjects().value(arguments.value(1));
    if (!create) {
        qWarning("Name a subject: %s", qPrintable(subjects().keys().join(u' ')));
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(create().get(), arguments);
}

} // namespace jobsmith::test
