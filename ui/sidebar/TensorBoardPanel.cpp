#include "ui/sidebar/TensorBoardPanel.h"

#include "ui/form/EntryTable.h"

namespace jobsmith {

TensorBoardPanel::TensorBoardPanel(FieldBinder &binder)
    : Panel(binder, binder.specOf(Field::TensorBoard)->help
                        + tr(" The Jobs page opens it while the job runs."))
{
    addEditors({Field::TensorBoard, Field::TensorBoardPort});
    auto *folders = new EntryTable(binder, Field::TensorBoardFolder);
    add(folders);
    whenTextChanges([&binder, folders] {
        const bool isOn = binder.file().fieldText({Field::TensorBoard}) == "true"_L1;
        folders->setVisible(isOn);
        binder.editorOf({Field::TensorBoardPort})->setVisible(isOn);
    });
}

} // namespace jobsmith
