#pragma once

// The three lists that the image picker offers.

#include "images/Catalogue.h"
#include "images/Registries.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLineEdit;

namespace jobsmith {

class TwoLineList;

/// A search field above a list of images.
class ImageSource : public QWidget
{
    Q_OBJECT

signals:
    void pointedAt(const QString &image);
    void chosen(const QString &image);

protected:
    ImageSource(const QString &searchName, const QString &listName);

    QLineEdit &search() const { return *m_search; }
    TwoLineList &list() const { return *m_list; }
    void addControl(QWidget *control);
    /// Return in the search field is not for the dialog's main button.
    void keyPressEvent(QKeyEvent *event) override;

private:
    QHBoxLayout *m_controls;
    QLineEdit *m_search;
    TwoLineList *m_list;
};

class CatalogueSource : public ImageSource
{
    Q_OBJECT

public:
    explicit CatalogueSource(images::Catalogue catalogue);

private:
    void showMatches();

    images::Catalogue m_catalogue;
    QComboBox *m_framework;
    QComboBox *m_hardware;
};

class HubSource : public ImageSource
{
    Q_OBJECT

public:
    explicit HubSource(images::Registries &registries);

private:
    void ask();

    images::Registries &m_registries;
    std::unique_ptr<QObject> m_request;
};

class TagSource : public ImageSource
{
    Q_OBJECT

public:
    explicit TagSource(images::Registries &registries);

    /// Asks, unless it has the tags of that repository already.
    void showTagsOf(const Result<ImageReference> &image, const std::optional<images::Login> &login);

private:
    void showMatches();

    images::Registries &m_registries;
    std::unique_ptr<QObject> m_request;
    QString m_repository;
    images::Tags m_tags;
};

} // namespace jobsmith
