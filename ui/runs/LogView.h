#pragma once

#include "runs/LogReader.h"

#include <QPlainTextEdit>
#include <QStringDecoder>
#include <QTimer>

namespace jobsmith {

/// The end of a stored log as plain text. It follows the log while it is scrolled to the bottom.
class LogView : public QPlainTextEdit
{
    Q_OBJECT

public:
    LogView();

    /// Showing the same log again only catches up with it.
    void showLog(const QString &path, bool isGrowing);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void catchUp();

    LogReader m_reader;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    QString m_lastLine; ///< As it came: more may follow, or a carriage return may replace it.
    QTimer m_timer;
};

} // namespace jobsmith
