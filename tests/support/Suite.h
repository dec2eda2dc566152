#pragma once

#include <QObject>

#include <memory>

namespace jobsmith::test {

using TestFactory = std::unique_ptr<QObject> (*)();

/// The class TestSUBJECT is then run by giving its program SUBJECT.
bool registerTest(const char *className, TestFactory create);

/// Runs the subject that the first argument names, and passes the other arguments to Qt Test.
int runSubject();

} // namespace jobsmith::test

#define JOBSMITH_TEST(Class)                                                                       \
    [[maybe_unused]] const bool isRegistered##Class = jobsmith::test::registerTest(                \
        #Class, [] { return std::unique_ptr<QObject>(std::make_unique<Class>()); });
