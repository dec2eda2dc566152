// libFuzzer's way in. The variable SUBJECT says what is fuzzed.

#include "fuzz/Subjects.h"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    static const jobsmith::FuzzSubject subject = jobsmith::fuzzSubjects().value(qgetenv("SUBJECT"));
    if (!subject)
        qFatal("Set SUBJECT to one of: %s", jobsmith::fuzzSubjects().keys().join(' ').constData());
    subject(QByteArray(data, qsizetype(size)));
    return 0;
}
