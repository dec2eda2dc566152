#pragma once

#include "document/JobDocument.h"
#include "ui/controls/Banner.h"

namespace jobsmith {

/// Shows while a document is in conflict with its file, and offers the ways out.
class DiskBanner : public Banner
{
    Q_OBJECT

public:
    explicit DiskBanner(JobDocument &document);

signals:
    void failed(const jobsmith::Error &error);

private:
    void follow();
    void compare();

    JobDocument &m_document;
};

} // namespace jobsmith
