#include "targets/local/Setup.h"

namespace jobsmith::local {
namespace {

constexpr auto engineOption = "engine"_L1;
constexpr auto imagePrefix = "image "_L1;
constexpr auto networkOption = "network"_L1;
constexpr auto memoryOption = "memory control"_L1;
constexpr auto scopeOption = "scope command"_L1;
constexpr auto gpuOption = "passes GPUs"_L1;

} // namespace

OptionValues Setup::toOptions() const
{
    OptionValues options{{isolationOption, isolationName(isolation)},
                         {engineOption, engine},
                         {workFolderOption, workFolder},
                         {networkOption, QString::number(int(network))},
                         {memoryOption, QString::number(int(memoryControl))},
                         {scopeOption, scopeCommand.join(u' ')},
                         {gpuOption, QString::number(int(passesGpus))}};
    for (const auto &[image, name] : images.asKeyValueRange())
        options.insert(imagePrefix + image, name);
    return options;
}

Setup Setup::fromOptions(const OptionValues &options)
{
    Setup setup{.isolation =
                    isolationFromName(options[isolationOption]).value_or(Isolation::Sandbox),
                .engine = options[engineOption],
                .workFolder = options[workFolderOption],
                .network = Network(options[networkOption].toInt()),
                .memoryControl = MemoryControl(options[memoryOption].toInt()),
                .scopeCommand = options[scopeOption].split(u' ', Qt::SkipEmptyParts),
                .passesGpus = options[gpuOption].toInt() != 0};
    for (const auto &[key, value] : options.asKeyValueRange()) {
        if (key.startsWith(imagePrefix))
            setup.images.insert(key.sliced(imagePrefix.size()), value);
    }
    return setup;
}

} // namespace jobsmith::local
