#include "formats/openpai/Protocol.h"

#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::openpai {
namespace {

using namespace schema;

constexpr size_t longestJobName = 255;

bool isName(std::string_view text)
{
    return !text.empty()
           && std::ranges::all_of(text, [](char c) { return isWordCharacter(c) || c == '-'; });
}

bool isJobName(std::string_view text)
{
    return isName(text) && text.size() <= longestJobName;
}

bool isIdentifier(std::string_view text)
{
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isWordCharacter);
}

Rule mapOf(std::vector<Key> keys)
{
    return {.types = Map, .keys = std::move(keys)};
}

Rule openMapOf(std::vector<Key> keys)
{
    return {.types = Map, .keys = std::move(keys), .allowsOtherKeys = true};
}

Rule nonEmptyListOf(const Rule &item)
{
    return {.types = List, .needsMembers = true, .each = &item};
}

const Rule &text()
{
    static const Rule rule{Text};
    return rule;
}

Rule listOfText()
{
    return {.types = List, .each = &text()};
}

Rule protocolVersion()
{
    return {.types = Integer | Text, .choices = {"2"}};
}

std::vector<Key> prerequisiteKeys(std::vector<Key> own)
{
    const Pattern name{isName, Tr::tr("Use letters, digits, _ and - only.")};
    own.insert(
        own.end(),
        {{"name", {.types = Text, .pattern = name}, Tr::tr("Roles refer to it by that name.")},
         {"type",
          {.types = Text, .choices = {"dockerimage", "data", "script", "output"}},
          Tr::tr("Add dockerimage, data, script or output.")},
         {"protocolVersion", protocolVersion()},
         {"version", {Text | Number}},
         {"contributor", text()},
         {"description", text()}});
    return own;
}

const Rule *prerequisiteOfItsType(const yaml::Node &node)
{
    const auto withUri = [](Rule uri) {
        return openMapOf(prerequisiteKeys(
            {{"uri", std::move(uri)}, {"plugin", text()}, {"require", listOfText()}}));
    };
    static const Rule data = withUri(listOfText());
    static const Rule scriptOrOutput = withUri(text());
    static const Rule image = mapOf(
        prerequisiteKeys({{"uri", text(), Tr::tr("Add the image, as in uri: python:3.13-slim.")},
                          {"auth", {.types = Map, .each = &text()}}}));

    const std::string_view type = node["type"].text;
    if (type == "dockerimage")
        return &image;
    if (type == "data")
        return &data;
    return type == "script" || type == "output" ? &scriptOrOutput : nullptr;
}

Rule prerequisites()
{
    static const Rule item{.types = Map,
                           .keys = prerequisiteKeys({}),
                           .allowsOtherKeys = true,
                           .variant = prerequisiteOfItsType};
    return nonEmptyListOf(item);
}

Rule resources()
{
    static const Rule portCount{Integer};
    return mapOf({
        {"cpu", {Integer}, Tr::tr("Add the number of cores, as in cpu: 4."), Field::Cpu},
        {"memoryMB",
         {Integer},
         Tr::tr("Add it in megabytes, as in memoryMB: 8192."),
         Field::MemoryMB},
        {"gpu", {Integer}, Tr::tr("Add gpu: 0 if it needs none."), Field::Gpu},
        // The server looks into the ports only if they are a map.
        {"ports", {.pattern = identifierPattern(), .needsMembers = true, .each = &portCount}},
    });
}

Rule taskRoles()
{
    static const Rule role = mapOf({
        {"instances", {.types = Integer, .minimum = 1}, {}, Field::Instances},
        {"dockerImage", text(), Tr::tr("Add the name of a dockerimage prerequisite."),
         Field::Image},
        {"resourcePerInstance", resources(), Tr::tr("Add it, with cpu, memoryMB and gpu."),
         Field::Cpu},
        {"commands", nonEmptyListOf(text()), Tr::tr("Add the list of commands to run."),
         Field::Commands},
        {"completion", mapOf({{"minFailedInstances", {Integer | Null}},
                              {"minSucceededInstances", {Integer | Null}}})},
        {"taskRetryCount", {Integer}},
        {"prerequisites", listOfText()},
        {"data", text()},
        {"script", text()},
        {"output", text()},
        {"extraContainerOptions",
         openMapOf({{"shmMB", {Integer}, {}, Field::ShmMB}, {"infiniband"}})},
        {"protocolVersion", protocolVersion()},
    });
    return {.types = Map,
            .pattern = identifierPattern(),
            .needsMembers = true,
            .holdsRoles = true,
            .each = &role};
}

Rule deployments()
{
    static const Rule role =
        mapOf({{"preCommands", nonEmptyListOf(text())}, {"postCommands", nonEmptyListOf(text())}});
    static const Rule item = openMapOf({
        {"name", text(), Tr::tr("Add one, for defaults.deployment to select.")},
        {"taskRoles",
         {.types = Map, .pattern = identifierPattern(), .needsMembers = true, .each = &role},
         Tr::tr("Add the roles, each with preCommands or postCommands.")},
    });
    return nonEmptyListOf(item);
}

} // namespace

const Pattern &identifierPattern()
{
    static const Pattern pattern{isIdentifier,
                                 Tr::tr("Use letters and digits, and start with a letter.")};
    return pattern;
}

const Rule &protocol()
{
    static const Pattern jobName{
        isJobName, Tr::tr("Use 1 to %1 letters, digits, _ and -.").arg(longestJobName)};
    static const Rule rule = mapOf({
        {"protocolVersion", protocolVersion(), Tr::tr("Add protocolVersion: 2.")},
        {"name", {.types = Text, .pattern = jobName}, Tr::tr("Give the job a name."), Field::Name},
        {"type", {.types = Text, .choices = {"job"}}, Tr::tr("Add type: job.")},
        {"taskRoles", taskRoles(), Tr::tr("Add at least one role.")},
        {"prerequisites", prerequisites()},
        {"parameters", {Map}},
        {"secrets", {Map}},
        {"jobRetryCount", {.types = Integer, .minimum = 0}, {}, Field::Retries},
        {"deployments", deployments()},
        {"defaults", openMapOf({{"virtualCluster", {}, {}, Field::Queue}, {"deployment", text()}})},
        {"extras", openMapOf({{"gangAllocation"},
                              {"hivedScheduler"},
                              {"storages"},
                              {"com.microsoft.pai.runtimeplugin"}})},
        {"version", {Text | Number}},
        {"contributor", text()},
        {"description", text()},
    });
    return rule;
}

} // namespace jobsmith::openpai
