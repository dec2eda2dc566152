#include "net/Certificates.h"

#include "code/OpenSsl.h"
#include "core/Tr.h"

#include <QFile>
#include <QSslCertificate>

namespace jobsmith::net {

Result<QByteArray> readCertificates(const QString &path)
{
    prepareOpenSsl();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail("bad-certificate"_L1,
                    Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    const QByteArray bytes = file.read(4 << 20);
    // Windows tools write UTF-16, and pasting leaves blanks at the ends of lines.
    QByteArrayList lines =
        QByteArray(bytes).replace('\0', "").replace("\r\n", "\n").replace('\r', '\n').split('\n');
    for (QByteArray &line : lines)
        line = line.trimmed();

    QByteArray pem;
    for (const QSslCertificate &certificate : QSslCertificate::fromData(lines.join('\n') + '\n')
                                                  + QSslCertificate::fromData(bytes, QSsl::Der))
        pem += certificate.toPem();
    if (pem.isEmpty())
        return fail("bad-certificate"_L1,
                    Tr::tr("%1 holds no certificate. Choose a file in PEM or DER form, often "
                           "named ca.crt.")
                        .arg(path));
    return pem;
}

QStringList certificateNames(const QByteArray &pem)
{
    prepareOpenSsl();
    QStringList names;
    for (const QSslCertificate &certificate : QSslCertificate::fromData(pem))
        names.append(certificate.subjectDisplayName());
    return names;
}

} // namespace jobsmith::net
