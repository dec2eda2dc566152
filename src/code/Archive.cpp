#include "code/Archive.h"

#include "core/Tr.h"

#include <QCryptographicHash>
#include <QFile>

#include <archive.h>
#include <archive_entry.h>
#include <filesystem>

namespace jobsmith {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> cannotPack(const QString &cause)
{
    return fail("pack"_L1, Tr::tr("The folder cannot be packed. %1").arg(cause));
}

class TarWriter
{
public:
    Result<> open(const QString &path)
    {
        archive_write_set_format_gnutar(m_archive.get());
        archive_write_add_filter_gzip(m_archive.get());
        archive_write_set_filter_option(m_archive.get(), "gzip", "timestamp", nullptr);
        return checked(
            archive_write_open_filename(m_archive.get(), QFile::encodeName(path).constData()));
    }

    Result<> addText(const QString &name, const QByteArray &text)
    {
        return addHeader(name, AE_IFREG | 0644, text.size()).and_then([&] {
            return addData(text);
        });
    }

    Result<> addFile(const QString &folder, const QString &name, const IsCancelled &isCancelled)
    {
        QFile file(folder + u'/' + name);
        std::error_code error;
        const fs::file_status status = fs::symlink_status(file.filesystemFileName(), error);
        if (fs::is_symlink(status))
            return addHeader(name, AE_IFLNK | 0777, 0,
                             fs::read_symlink(file.filesystemFileName(), error).c_str());
        if (!file.open(QIODevice::ReadOnly))
            return cannotPack(u"%1: %2."_s.arg(name, file.errorString()));
        Result<> added = addHeader(name, AE_IFREG | unsigned(status.permissions() & fs::perms::all),
                                   file.size());
        for (QByteArray chunk; added && !isCancelled() && !(chunk = file.read(1 << 20)).isEmpty();)
            added = addData(chunk);
        return file.error() == QFile::NoError
                   ? added
                   : cannotPack(u"%1: %2."_s.arg(name, file.errorString()));
    }

    Result<> close() { return checked(archive_write_close(m_archive.get())); }

private:
    Result<> addHeader(const QString &name, unsigned mode, qint64 size, const char *link = nullptr)
    {
        const std::unique_ptr<archive_entry, void (*)(archive_entry *)> entry(archive_entry_new(),
                                                                              archive_entry_free);
        archive_entry_copy_pathname(entry.get(), QFile::encodeName(name).constData());
        archive_entry_copy_symlink(entry.get(), link);
        archive_entry_set_mode(entry.get(), mode);
        archive_entry_set_size(entry.get(), size);
        return checked(archive_write_header(m_archive.get(), entry.get()));
    }

    Result<> addData(const QByteArray &bytes)
    {
        return checked(archive_write_data(m_archive.get(), bytes.constData(), bytes.size()));
    }

    Result<> checked(la_ssize_t status) const
    {
        return status >= ARCHIVE_OK
                   ? Result<>()
                   : cannotPack(QString::fromUtf8(archive_error_string(m_archive.get())));
    }

    std::unique_ptr<archive, int (*)(archive *)> m_archive{archive_write_new(), archive_write_free};
};

Result<QByteArray> sha256Of(const QString &path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file))
        return cannotPack(file.errorString());
    return hash.result().toHex();
}

} // namespace

Result<QByteArray> writeArchive(const Package &package, const QString &path,
                                const IsCancelled &isCancelled)
{
    TarWriter writer;
    Result<> written = writer.open(path);
    for (const QString &name : package.code.files) {
        if (written && !isCancelled())
            written = writer.addFile(package.code.path, name, isCancelled);
    }
    return written.and_then([&] { return writer.addText(package.fileName, package.text); })
        .and_then([&] { return writer.close(); })
        .and_then([&] { return sha256Of(path); });
}

} // namespace jobsmith
