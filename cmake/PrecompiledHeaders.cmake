# Qt's and the standard library's headers are three quarters of the time that a file takes to
# compile.

set(core_headers
    <algorithm> <functional> <memory> <optional> <ranges> <span> <variant> <tl/expected.hpp>
    <QCoreApplication> <QDateTime> <QDir> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject> <QMap>
    <QProcess> <QRegularExpression> <QSettings> <QTimer>)
set(widget_headers
    <QAbstractItemView> <QAction> <QApplication> <QBoxLayout> <QKeyEvent> <QLabel> <QPainter>
    <QPushButton> <QToolButton>)

# Makes a target NAME for others to take precompiled headers from.
function(jobsmith_add_precompiled name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(${name} OBJECT ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC OFF)
    target_link_libraries(${name} PRIVATE jobsmith_options tl::expected ${arg_LIBRARIES})
    target_compile_options(${name} PRIVATE ${arg_OPTIONS})
    target_precompile_headers(${name} PRIVATE ${core_headers} ${arg_HEADERS})
endfunction()

jobsmith_add_precompiled(precompiled_core LIBRARIES Qt6::Core)
jobsmith_add_precompiled(precompiled_widgets HEADERS ${widget_headers} LIBRARIES Qt6::Widgets)
