#include "ui/sidebar/ParametersPanel.h"

#include "ui/form/EntryTable.h"

namespace jobsmith {

ParametersPanel::ParametersPanel(FieldBinder &binder)
    : Panel(binder, tr("Named values for your commands."))
{
    add(new EntryTable(
        binder, Field::Parameter,
        {tr("Name"), tr("Value"), tr("Add parameter"), u"parameter"_s, {}, [this](EntryRow &row) {
             addUsage(row);
         }}));
}

} // namespace jobsmith
