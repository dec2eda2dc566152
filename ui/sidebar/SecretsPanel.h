#pragma once

#include "ui/sidebar/Panel.h"

namespace jobsmith {

/// A job's secrets, hidden until the user asks, and the way to move each into the keychain.
class SecretsPanel : public Panel
{
    Q_OBJECT

public:
    explicit SecretsPanel(FieldBinder &binder);

private:
    void decorate(EntryRow &row);
    void moveToKeychain(const FieldRef &secret);
};

} // namespace jobsmith
