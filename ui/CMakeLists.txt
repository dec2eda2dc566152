jobsmith_add_layer(ui
    SOURCES
        controls/ActionCard.cpp controls/ActionCard.h
        controls/Banner.cpp controls/Banner.h
        controls/Card.cpp controls/Card.h
        controls/CodeEditor.cpp controls/CodeEditor.h
        controls/EmptyState.cpp controls/EmptyState.h
        controls/FlatStyle.cpp controls/FlatStyle.h
        controls/FormDialog.cpp controls/FormDialog.h
        controls/IconButton.cpp controls/IconButton.h
        controls/Icons.cpp controls/Icons.h
        controls/Label.cpp controls/Label.h
        controls/Table.cpp controls/Table.h
        controls/Theme.cpp controls/Theme.h
        editor/DocumentView.cpp editor/DocumentView.h
        editor/EditorPage.cpp editor/EditorPage.h
        editor/FitBar.cpp editor/FitBar.h
        editor/OptionsBar.cpp editor/OptionsBar.h
        editor/PreviewDialog.cpp editor/PreviewDialog.h
        editor/ProblemList.cpp editor/ProblemList.h
        editor/SubmitBar.cpp editor/SubmitBar.h
        editor/Submitter.cpp editor/Submitter.h
        editor/UsageBars.cpp editor/UsageBars.h
        editor/YamlPane.cpp editor/YamlPane.h
        form/FieldEditor.cpp form/FieldEditor.h
        form/FieldGrid.cpp form/FieldGrid.h
        form/JobForm.cpp form/JobForm.h
        form/ResourcePicker.cpp form/ResourcePicker.h
        form/RoleTabs.cpp form/RoleTabs.h
        runs/ClusterContact.cpp runs/ClusterContact.h
        runs/FilterBar.cpp runs/FilterBar.h
        runs/HistoryView.cpp runs/HistoryView.h
        runs/LogView.cpp runs/LogView.h
        runs/RunDetail.cpp runs/RunDetail.h
        runs/RunPresentation.cpp runs/RunPresentation.h
        runs/RunsFilter.cpp runs/RunsFilter.h
        runs/RunsModel.cpp runs/RunsModel.h
        runs/RunsPage.cpp runs/RunsPage.h
        runs/SecretsDialog.cpp runs/SecretsDialog.h
        runs/TaskPane.cpp runs/TaskPane.h
        shell/Actions.cpp shell/Actions.h
        shell/HomePage.cpp shell/HomePage.h
        shell/MainWindow.cpp shell/MainWindow.h
        shell/Menus.cpp shell/Menus.h
        shell/NavigationBar.cpp shell/NavigationBar.h
        shell/Prompts.cpp shell/Prompts.h
        targets/OwnSkusCard.cpp targets/OwnSkusCard.h
        targets/SignInDialog.cpp targets/SignInDialog.h
        targets/SkuDialog.cpp targets/SkuDialog.h
        targets/TargetBox.cpp targets/TargetBox.h
        targets/TargetCard.cpp targets/TargetCard.h
        targets/TargetDialog.cpp targets/TargetDialog.h
        targets/TargetsPage.cpp targets/TargetsPage.h
    PUBLIC jobsmith_document jobsmith_targets QScintilla::QScintilla Qt6::Widgets
    PRIVATE jobsmith_templates Qt6::Svg
    PRECOMPILED precompiled_widgets)

set(folder ${PROJECT_SOURCE_DIR}/resources/icons)
file(GLOB icons CONFIGURE_DEPENDS ${folder}/*.svg)
qt_add_resources(jobsmith_ui icons PREFIX /icons BASE ${folder} FILES ${icons})
