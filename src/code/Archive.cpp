#include "code/Archive.h"

#include "code/LibArchive.h"
#include "core/Operation.h"
#include "core/Tr.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace jobsmith {
namespace {

/// The start of 2000. A file from before 1980 cannot be put into a zip file or a wheel.
constexpr time_t timeOfAllFiles = 946'684'800;
constexpr qint64 blockBytes = 256 << 10;

tl::unexpected<Error> cannotPack(const CodeEntry &entry, const QString &cause)
{
    return fail("pack"_L1, Tr::tr("%1 cannot be copied: %2.").arg(shownName(entry.path), cause));
}

} // namespace

Sink sinkOf(QFileDevice &file)
{
    return [&file](QByteArrayView bytes) -> Result<> {
        if (file.write(bytes.data(), bytes.size()) == bytes.size())
            return {};
        return fail("write"_L1,
                    Tr::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString()));
    };
}

ArchiveWriter::ArchiveWriter(Kind kind, Sink sink)
    : m_kind(kind)
    , m_sink(std::move(sink))
    , m_archive(archive_write_new())
{
    Q_CHECK_PTR(m_archive);
    const bool isStream = kind == Kind::Gzip || kind == Kind::Zstd;
    archive_write_set_format(m_archive, isStream ? ARCHIVE_FORMAT_RAW : ARCHIVE_FORMAT_TAR_GNUTAR);
    archive_write_set_bytes_per_block(m_archive, 0);
    if (kind == Kind::Zstd)
        archive_write_add_filter_zstd(m_archive);
    if (kind == Kind::Gzip || kind == Kind::TarInGzip) {
        archive_write_add_filter_gzip(m_archive);
        archive_write_set_filter_option(m_archive, "gzip", "timestamp", nullptr);
    }
    const auto passOn = [](archive *, void *writer, const void *bytes, size_t size) -> la_ssize_t {
        auto *self = static_cast<ArchiveWriter *>(writer);
        if (self->m_sink && !self->m_sinkError)
            self->m_sinkError =
                problemOf(self->m_sink({static_cast<const char *>(bytes), qsizetype(size)}));
        // checked() reports the error. Told of it, libarchive would never free its compressor.
        return la_ssize_t(size);
    };
    archive_write_open(m_archive, this, nullptr, passOn, nullptr);
    if (isStream)
        std::ignore = addHeader({"stream"}, 0); // A failure shows again at the first write.
}

ArchiveWriter::~ArchiveWriter()
{
    m_sink = nullptr;
    m_sinkError.reset();
    archive_write_free(m_archive);
}

Result<> ArchiveWriter::addHeader(const CodeEntry &entry, unsigned permissions)
{
    const std::unique_ptr<archive_entry, void (*)(archive_entry *)> header(archive_entry_new(),
                                                                           archive_entry_free);
    archive_entry_copy_pathname(header.get(), entry.path.constData());
    archive_entry_set_filetype(header.get(), entry.isFolder() ? AE_IFDIR : AE_IFREG);
    if (!entry.link.isEmpty()) {
        archive_entry_set_filetype(header.get(), AE_IFLNK);
        archive_entry_copy_symlink(header.get(), entry.link.constData());
    }
    archive_entry_set_perm(header.get(), permissions);
    archive_entry_set_size(header.get(), entry.bytes);
    archive_entry_set_mtime(header.get(), timeOfAllFiles, 0);
    return checked(archive_write_header(m_archive, header.get()));
}

Result<> ArchiveWriter::addText(const QByteArray &path, const QByteArray &text)
{
    return addHeader({path, text.size()}, 0644).and_then([&] { return write(text); });
}

Result<> ArchiveWriter::addEntry(const fs::path &folder, CodeEntry &entry,
                                 const IsCancelled &isCancelled)
{
    if (entry.isFolder() || !entry.link.isEmpty())
        return addHeader(entry, entry.isFolder() ? 0755 : 0777);

    QFile file;
    struct stat status = {};
    const int handle = ::open((folder / toPath(entry.path)).c_str(),
                              O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (handle < 0
        || !file.open(handle, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle)
        || ::fstat(handle, &status) != 0)
        return cannotPack(entry, qt_error_string(errno));
    entry.bytes = status.st_size;
    Result<> added = addHeader(entry, (status.st_mode & 0777) | 0600);
    for (qint64 left = entry.bytes; added && left > 0;) {
        if (isCancelled())
            return fail(cancelledCode, {});
        const QByteArray block = file.read(std::min(left, blockBytes));
        if (block.isEmpty())
            return cannotPack(entry, file.error() == QFile::NoError
                                         ? Tr::tr("it has changed meanwhile")
                                         : file.errorString());
        added = write(block);
        left -= block.size();
    }
    return added;
}

Result<> ArchiveWriter::write(QByteArrayView bytes)
{
    return checked(archive_write_data(m_archive, bytes.data(), bytes.size()));
}

Result<> ArchiveWriter::close()
{
    return checked(m_kind == Kind::OpenTar ? archive_write_finish_entry(m_archive)
                                           : archive_write_close(m_archive));
}

Result<> ArchiveWriter::checked(qint64 status) const
{
    if (m_sinkError)
        return fail(*m_sinkError);
    if (status >= ARCHIVE_OK)
        return {};
    return fail("pack"_L1, Tr::tr("The folder cannot be packed. %1")
                               .arg(QString::fromUtf8(archive_error_string(m_archive))));
}

Result<> ArchiveReader::decompress(const QString &path, const Sink &sink)
{
    return read(
        path, archive_read_support_format_raw,
        [&](const CodeEntry &, unsigned, ArchiveReader &reader) { return reader.readInto(sink); });
}

Result<> ArchiveReader::forEachEntry(const QString &path, const Visitor &visit)
{
    return read(path, archive_read_support_format_tar, visit);
}

Result<> ArchiveReader::read(const QString &path, int (*supportFormat)(archive *),
                             const Visitor &visit)
{
    ArchiveReader reader;
    reader.m_archive = {archive_read_new(), archive_read_free};
    archive *input = reader.m_archive.get();
    archive_read_support_filter_zstd(input);
    supportFormat(input);
    if (archive_read_open_filename(input, QFile::encodeName(path).constData(), blockBytes)
        != ARCHIVE_OK)
        return reader.failure();
    archive_entry *header = nullptr;
    for (int status = 0; (status = archive_read_next_header(input, &header)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK)
            return reader.failure();
        const CodeEntry entry{archive_entry_pathname(header), archive_entry_size(header),
                              archive_entry_symlink(header)};
        if (Result<> visited = visit(entry, archive_entry_perm(header), reader); !visited)
            return visited;
    }
    return {};
}

Result<> ArchiveReader::readInto(const Sink &sink)
{
    const void *block = nullptr;
    size_t size = 0;
    la_int64_t offset = 0;
    for (int status = 0; (status = archive_read_data_block(m_archive.get(), &block, &size, &offset))
                         != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK)
            return failure();
        if (Result<> taken = sink({static_cast<const char *>(block), qsizetype(size)}); !taken)
            return taken;
    }
    return {};
}

tl::unexpected<Error> ArchiveReader::failure() const
{
    return fail("snapshot"_L1, Tr::tr("The stored copy of the code cannot be read. %1")
                                   .arg(QString::fromUtf8(archive_error_string(m_archive.get()))));
}

Result<bool> packsInto(const CodeFolder &code, qint64 limit, const IsCancelled &isCancelled)
{
    ArchiveWriter writer(ArchiveWriter::Kind::TarInGzip, [&limit](QByteArrayView bytes) {
        limit -= bytes.size();
        return limit < 0 ? fail(Error()) : Result<>();
    });
    Result<> written;
    for (CodeEntry entry : code.entries)
        written = written.and_then(
            [&] { return writer.addEntry(toPath(code.path), entry, isCancelled); });
    written = written.and_then([&] { return writer.close(); });
    return limit < 0 ? false : written.map([] { return true; });
}

} // namespace jobsmith
