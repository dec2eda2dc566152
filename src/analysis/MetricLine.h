#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jobsmith {

struct Reading
{
    std::string name;
    double value = 0;
    bool isOnlyAxis = false; ///< It places the others, as the 3 of "Epoch 3/20" does.
};

/// Appends the numbers that a line names: as a JSON object or a Python dict, as `name=1` or
/// `name: 1`, or for the usual names as `loss 1`. `line` has no escape sequences. A name that it
/// repeats counts once.
void appendReadingsIn(std::string_view line, std::vector<Reading> &readings);
/// Whether it prints the arguments of a program, as argparse's `Namespace(lr=0.1)` does.
bool isConfiguration(std::string_view line);
/// Whether it is a state of Keras's bar, whose figures are final only at the end of its line.
bool isKerasBar(std::string_view line);

} // namespace jobsmith
