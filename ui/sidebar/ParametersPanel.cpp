#include "ui/sidebar/ParametersPanel.h"

#include "ui/form/EntryTable.h"

namespace jobsmith {

ParametersPanel::ParametersPanel(FieldBinder &binder)
    : Panel(binder, tr("Named values for your commands."))
{
    add(new EntryTable(binder, Field::Parameter, [this](EntryRow &row) { addUsage(row); }));
}

} // namespace jobsmith
