#include "ui/form/StepButtons.h"

#include "ui/controls/IconButton.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace jobsmith {

StepButtons::StepButtons(FieldBinder &binder)
{
    QToolButton *add = iconButton("plus"_L1, tr("Add step"));
    QToolButton *duplicate = iconButton("copy"_L1, tr("Duplicate step"));
    QToolButton *remove = iconButton("trash"_L1, tr("Remove step"));
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QToolButton *button : {add, duplicate, remove})
        layout->addWidget(button);

    const auto append = [&binder](const JobEdit &edit) {
        if (!binder.applyStep(edit))
            return;
        binder.context().setJobIndex(binder.file().jobs().size() - 1);
        binder.editorOf(binder.refOf(Field::Name))->setFocus(Qt::TabFocusReason);
    };
    connect(add, &QToolButton::clicked, this, [append] { append(AddJob{}); });
    connect(duplicate, &QToolButton::clicked, this,
            [&binder, append] { append(DuplicateJob{binder.context().jobIndex()}); });
    connect(remove, &QToolButton::clicked, this,
            [&binder] { binder.applyStep(RemoveJob{binder.context().jobIndex()}); });
    connect(&binder, &FieldBinder::aboutToFollow, this, [&binder, duplicate, remove] {
        duplicate->setEnabled(!binder.file().jobs().isEmpty());
        remove->setEnabled(binder.file().jobs().size() > 1);
    });
}

} // namespace jobsmith
