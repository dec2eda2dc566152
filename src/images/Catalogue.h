#pragma once

#include "core/Result.h"
#include "settings/Folders.h"

#include <QList>

namespace jobsmith::images {

enum class Hardware { Any, Gpu, Cpu };

struct Entry
{
    QString image;
    QString label;
    QString framework = {};
    Hardware hardware = Hardware::Any;
    QString note = {};
    bool isRecent = false;
};

struct Filter
{
    QString words = {};
    QString framework = {};
    Hardware hardware = Hardware::Any;
};

/// The images on offer: the user's recent ones, those of their own list, and the built-in ones.
struct Catalogue
{
    QList<Entry> entries;
    std::optional<Error> problem = {}; ///< Why the user's list is missing, if it cannot be read.

    static Catalogue load(const Folders &folders, const QStringList &recent);

    QStringList frameworks() const;
    QList<Entry> matching(const Filter &filter) const;
};

} // namespace jobsmith::images
