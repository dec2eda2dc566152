#include "ui/sidebar/InputsPanel.h"

#include "ui/form/EntryTable.h"

namespace jobsmith {

InputsPanel::InputsPanel(FieldBinder &binder)
    : Panel(binder, tr("Files for /valohai/inputs/NAME. A bare datum:// is asked for at each run."))
{
    add(new EntryTable(binder, Field::Input));
}

} // namespace jobsmith
