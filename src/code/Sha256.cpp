#include "code/Sha256.h"

#include "code/OnDemand.h"
#include "code/OpenSsl.h"
#include "core/Tr.h"

#include <QCryptographicHash>

#include <fstream>
#include <openssl/evp.h>

namespace jobsmith {

JOBSMITH_ON_DEMAND(libcrypto, EVP_DigestFinal_ex);
JOBSMITH_ON_DEMAND(libcrypto, EVP_DigestInit_ex);
JOBSMITH_ON_DEMAND(libcrypto, EVP_DigestUpdate);
JOBSMITH_ON_DEMAND(libcrypto, EVP_MD_CTX_free);
JOBSMITH_ON_DEMAND(libcrypto, EVP_MD_CTX_new);
JOBSMITH_ON_DEMAND(libcrypto, EVP_MD_get_size);
JOBSMITH_ON_DEMAND(libcrypto, EVP_sha256);

Sha256::Sha256()
    : m_state(nullptr, EVP_MD_CTX_free)
{
    prepareOpenSsl();
    m_state.reset(EVP_MD_CTX_new());
    Q_CHECK_PTR(m_state.get());
    EVP_DigestInit_ex(m_state.get(), EVP_sha256(), nullptr);
}

void Sha256::add(QByteArrayView bytes)
{
    EVP_DigestUpdate(m_state.get(), bytes.data(), bytes.size());
}

QByteArray Sha256::hex()
{
    QByteArray digest(EVP_MD_get_size(EVP_sha256()), '\0');
    EVP_DigestFinal_ex(m_state.get(), reinterpret_cast<unsigned char *>(digest.data()), nullptr);
    return digest.toHex();
}

Result<QByteArray> Sha256::ofFile(const fs::path &path, qint64 limit,
                                  const IsCancelled &isCancelled)
{
    std::ifstream file(path, std::ios::binary);
    Sha256 hash;
    QByteArray block(std::min<qint64>(limit, 1 << 20), Qt::Uninitialized);
    for (; file && limit > 0 && !isCancelled(); limit -= file.gcount()) {
        file.read(block.data(), std::min<qint64>(block.size(), limit));
        hash.add(QByteArrayView(block).first(file.gcount()));
    }
    if (!file && !file.eof())
        return fail("read"_L1, Tr::tr("%1 cannot be read.").arg(shownName(toBytes(path.native()))));
    return hash.hex();
}

QString shortDigest(const QString &text, qsizetype length)
{
    const QByteArray digest = QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(digest.toHex().first(length));
}

} // namespace jobsmith
