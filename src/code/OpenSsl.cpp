#include "code/OpenSsl.h"

#include "code/OnDemand.h"

#include <openssl/crypto.h>

namespace jobsmith {

JOBSMITH_ON_DEMAND(libcrypto, OPENSSL_init_crypto);

void prepareOpenSsl()
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
}

} // namespace jobsmith
