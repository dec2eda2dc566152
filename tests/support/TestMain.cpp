#include "support/Suite.h"

#include <QCoreApplication>

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    return jobsmith::test::runSubject();
}
