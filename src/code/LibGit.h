#pragma once

#include <QFile>

#include <git2.h>
#include <memory>

// libgit2 runs no hook, filter or other program that a repository names, so any folder is safe to
// read.

namespace jobsmith::git {

template <typename T>
using Handle = std::unique_ptr<T, void (*)(T *)>;

/// Calls `create(&object, arguments...)`. The handle is null if that fails.
template <typename T, typename... Parameters, typename... Arguments>
Handle<T> make(int (*create)(T **, Parameters...), void (*release)(T *), Arguments... arguments)
{
    T *object = nullptr;
    return {create(&object, arguments...) == 0 ? object : nullptr, release};
}

/// Any thread may call it, any number of times.
inline void initialize()
{
    [[maybe_unused]] static const int users = git_libgit2_init();
}

/// Null unless `top` is the top of a work tree.
inline Handle<git_repository> open(const QString &top)
{
    initialize();
    return make(git_repository_open, git_repository_free, QFile::encodeName(top).constData());
}

} // namespace jobsmith::git
