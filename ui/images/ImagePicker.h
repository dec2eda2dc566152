#pragma once

#include "ui/form/FieldBinder.h"

#include "ui/controls/Dialog.h"

class QLineEdit;
class QPushButton;

namespace jobsmith {

class IconLabel;
class Label;
class LoginBox;
class TagSource;

/// Chooses the current role's image. No registry is asked until the user says so, and no answer of
/// one keeps an image from being used.
class ImagePicker : public Dialog
{
    Q_OBJECT

public:
    ImagePicker(FieldBinder &binder, QWidget *parent);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void addSources();
    void addImageRow();
    Result<ImageReference> image() const;
    std::optional<images::Login> loginToTry() const;
    void followImage();
    QObject *startRequest();
    void check();
    void inspect(bool pins);
    void report(Tone tone, const QString &message);
    void use();

    FieldBinder &m_binder;
    images::Registries &m_registries;
    QLineEdit *m_image;
    QList<QPushButton *> m_questions;
    IconLabel *m_sign;
    Label *m_status;
    LoginBox *m_login = nullptr;
    QString m_firstHost;
    std::optional<images::Login> m_firstLogin;
    TagSource *m_tags;
    std::unique_ptr<QObject> m_request;
};

} // namespace jobsmith
