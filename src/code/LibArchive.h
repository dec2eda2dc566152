#pragma once

#include "code/OnDemand.h"

#include <archive.h>
#include <archive_entry.h>

namespace jobsmith {

JOBSMITH_ON_DEMAND(libarchive, archive_entry_copy_pathname);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_copy_symlink);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_free);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_new);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_pathname);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_perm);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_set_filetype);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_set_mtime);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_set_perm);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_set_size);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_size);
JOBSMITH_ON_DEMAND(libarchive, archive_entry_symlink);
JOBSMITH_ON_DEMAND(libarchive, archive_error_string);
JOBSMITH_ON_DEMAND(libarchive, archive_read_data_block);
JOBSMITH_ON_DEMAND(libarchive, archive_read_free);
JOBSMITH_ON_DEMAND(libarchive, archive_read_new);
JOBSMITH_ON_DEMAND(libarchive, archive_read_next_header);
JOBSMITH_ON_DEMAND(libarchive, archive_read_open_filename);
JOBSMITH_ON_DEMAND(libarchive, archive_read_support_filter_zstd);
JOBSMITH_ON_DEMAND(libarchive, archive_read_support_format_raw);
JOBSMITH_ON_DEMAND(libarchive, archive_read_support_format_tar);
JOBSMITH_ON_DEMAND(libarchive, archive_write_add_filter_gzip);
JOBSMITH_ON_DEMAND(libarchive, archive_write_add_filter_zstd);
JOBSMITH_ON_DEMAND(libarchive, archive_write_close);
JOBSMITH_ON_DEMAND(libarchive, archive_write_data);
JOBSMITH_ON_DEMAND(libarchive, archive_write_finish_entry);
JOBSMITH_ON_DEMAND(libarchive, archive_write_free);
JOBSMITH_ON_DEMAND(libarchive, archive_write_header);
JOBSMITH_ON_DEMAND(libarchive, archive_write_new);
JOBSMITH_ON_DEMAND(libarchive, archive_write_open);
JOBSMITH_ON_DEMAND(libarchive, archive_write_set_bytes_per_block);
JOBSMITH_ON_DEMAND(libarchive, archive_write_set_filter_option);
JOBSMITH_ON_DEMAND(libarchive, archive_write_set_format);

} // namespace jobsmith
