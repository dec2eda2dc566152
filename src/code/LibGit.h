#pragma once

#include "code/OnDemand.h"
#include "code/OpenSsl.h"

#include <QFile>

#include <git2.h>
#include <git2/sys/repository.h>
#include <memory>

// libgit2 runs no hook, filter or other program that a repository names, so any folder is safe to
// read.

namespace jobsmith {

JOBSMITH_ON_DEMAND(libgit2, git_blob_rawcontent);
JOBSMITH_ON_DEMAND(libgit2, git_blob_rawsize);
JOBSMITH_ON_DEMAND(libgit2, git_buf_dispose);
JOBSMITH_ON_DEMAND(libgit2, git_config_free);
JOBSMITH_ON_DEMAND(libgit2, git_config_get_path);
JOBSMITH_ON_DEMAND(libgit2, git_config_open_default);
JOBSMITH_ON_DEMAND(libgit2, git_diff_buffers);
JOBSMITH_ON_DEMAND(libgit2, git_diff_options_init);
JOBSMITH_ON_DEMAND(libgit2, git_ignore_add_rule);
JOBSMITH_ON_DEMAND(libgit2, git_ignore_path_is_ignored);
JOBSMITH_ON_DEMAND(libgit2, git_index_entrycount);
JOBSMITH_ON_DEMAND(libgit2, git_index_free);
JOBSMITH_ON_DEMAND(libgit2, git_index_get_byindex);
JOBSMITH_ON_DEMAND(libgit2, git_libgit2_init);
JOBSMITH_ON_DEMAND(libgit2, git_object_free);
JOBSMITH_ON_DEMAND(libgit2, git_object_type);
JOBSMITH_ON_DEMAND(libgit2, git_oid_fromstrp);
JOBSMITH_ON_DEMAND(libgit2, git_oid_tostr_s);
JOBSMITH_ON_DEMAND(libgit2, git_reference_name_to_id);
JOBSMITH_ON_DEMAND(libgit2, git_repository_commondir);
JOBSMITH_ON_DEMAND(libgit2, git_repository_config);
JOBSMITH_ON_DEMAND(libgit2, git_repository_free);
JOBSMITH_ON_DEMAND(libgit2, git_repository_index);
JOBSMITH_ON_DEMAND(libgit2, git_repository_new);
JOBSMITH_ON_DEMAND(libgit2, git_repository_open);
JOBSMITH_ON_DEMAND(libgit2, git_revparse_single);
JOBSMITH_ON_DEMAND(libgit2, git_revwalk_free);
JOBSMITH_ON_DEMAND(libgit2, git_revwalk_hide_glob);
JOBSMITH_ON_DEMAND(libgit2, git_revwalk_new);
JOBSMITH_ON_DEMAND(libgit2, git_revwalk_next);
JOBSMITH_ON_DEMAND(libgit2, git_revwalk_push);
JOBSMITH_ON_DEMAND(libgit2, git_status_foreach_ext);
JOBSMITH_ON_DEMAND(libgit2, git_status_options_init);

} // namespace jobsmith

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
    prepareOpenSsl(); // libgit2 starts libssh2, which uses it.
    [[maybe_unused]] static const int users = git_libgit2_init();
}

/// Null unless `top` is the top of a work tree.
inline Handle<git_repository> open(const QString &top)
{
    initialize();
    return make(git_repository_open, git_repository_free, QFile::encodeName(top).constData());
}

} // namespace jobsmith::git
