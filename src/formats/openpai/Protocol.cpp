#include "formats/openpai/Protocol.h"

#include "core/Tr.h"
#include "formats/openpai/Extras.h"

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

/// The names of the items of a list, or of those of one type.
QList<Choice> namesIn(const yaml::Node &list, std::string_view type = {})
{
    QList<Choice> names;
    for (const yaml::Node *item : list.items) {
        if ((*item)["name"].isString() && (type.empty() || (*item)["type"].text == type))
            names.append({(*item)["name"].string(), (*item)["uri"].string()});
    }
    return names;
}

template <const std::string_view &type>
Rule nameOfPrerequisite()
{
    return {.types = Text,
            .offers = [](const yaml::Node &root) { return namesIn(root["prerequisites"], type); }};
}

constexpr std::string_view anyType;
constexpr std::string_view imageType = "dockerimage";
constexpr std::string_view dataType = "data";
constexpr std::string_view scriptType = "script";
constexpr std::string_view outputType = "output";

Key protocolVersion(const QString &ifMissing = {})
{
    return {"protocolVersion",
            Tr::tr("The version of the job protocol. It is always 2."),
            {.types = Integer | Text, .choices = {"2"}},
            {},
            ifMissing};
}

Key version()
{
    return {
        "version", Tr::tr("A version of your own, which the cluster ignores."), {Text | Number}};
}

Key contributor()
{
    return {"contributor", Tr::tr("Who wrote it."), text()};
}

std::vector<Key> prerequisiteKeys(std::vector<Key> own)
{
    own.insert(own.end(),
               {{"name",
                 Tr::tr("What roles call it."),
                 {.types = Text, .pattern = {isName, Tr::tr("Use letters, digits, _ and - only.")}},
                 {},
                 Tr::tr("Roles refer to it by that name.")},
                {"type",
                 Tr::tr("Whether it is an image, data, a script or a place for output."),
                 {.types = Text, .choices = {imageType, dataType, scriptType, outputType}},
                 {},
                 Tr::tr("Add dockerimage, data, script or output.")},
                protocolVersion(),
                version(),
                contributor(),
                {"description", Tr::tr("What it is."), text()}});
    return own;
}

Rule prerequisites()
{
    const auto withUri = [](Rule uri) {
        return openMapOf(prerequisiteKeys(
            {{"uri", Tr::tr("Where it is. Nothing fetches it: commands use it in a tag."),
              std::move(uri)},
             {"plugin", Tr::tr("The runtime plugin that provides it."), text()},
             {"require", Tr::tr("Others that it needs. The runtime ignores this."),
              listOfText()}}));
    };
    static const Rule data = withUri(listOfText());
    static const Rule scriptOrOutput = withUri(text());
    const Rule auth{
        .types = Map,
        .keys = {{"username", Tr::tr("Your name at the registry."), text()},
                 {"password", Tr::tr("A <% $secrets.NAME %> tag, or all users can read it."),
                  text()},
                 {"registryuri", Tr::tr("The registry's host."), text()}},
        .each = &text()};
    static const Rule image = mapOf(prerequisiteKeys(
        {{"uri",
          Tr::tr("The image, as in python:3.13-slim."),
          {.types = Text, .holdsImage = true},
          {},
          Tr::tr("Add the image, as in uri: python:3.13-slim.")},
         {"auth", Tr::tr("The login with which the cluster pulls a private image."), auth}}));
    static const Rule item{.types = Map,
                           .keys = prerequisiteKeys({}),
                           .allowsOtherKeys = true,
                           .variantKey = "type",
                           .variants = {{imageType, &image},
                                        {dataType, &data},
                                        {scriptType, &scriptOrOutput},
                                        {outputType, &scriptOrOutput}}};
    return nonEmptyListOf(item);
}

Rule resources()
{
    static const Rule portCount{Integer};
    return mapOf({
        {"cpu",
         Tr::tr("Cores for each instance."),
         {Integer},
         Field::Cpu,
         Tr::tr("Add the number of cores, as in cpu: 4.")},
        {"memoryMB",
         Tr::tr("Memory for each instance, in megabytes."),
         {Integer},
         Field::MemoryMB,
         Tr::tr("Add it in megabytes, as in memoryMB: 8192.")},
        {"gpu",
         Tr::tr("GPUs for each instance."),
         {Integer},
         Field::Gpu,
         Tr::tr("Add gpu: 0 if it needs none.")},
        // The server looks into the ports only if they are a map.
        {"ports",
         Tr::tr("How many free ports each task gets under each label. It finds them in "
                "$PAI_CONTAINER_HOST_label_PORT_LIST."),
         {.pattern = identifierPattern(), .needsMembers = true, .each = &portCount},
         Field::Port},
    });
}

Rule completion()
{
    return mapOf(
        {{"minFailedInstances",
          Tr::tr("How many of the role's tasks must fail for the job to fail. By default one; -1 "
                 "is never."),
          {Integer | Null},
          Field::FailureThreshold},
         {"minSucceededInstances",
          Tr::tr("How many of the role's tasks must succeed for the job to succeed, which stops "
                 "all others. By default all; -1 is never."),
          {Integer | Null},
          Field::SuccessThreshold}});
}

Rule taskRoles()
{
    static const Rule prerequisite = nameOfPrerequisite<anyType>();
    static const Rule role = mapOf({
        {"instances",
         Tr::tr("How many tasks run these commands."),
         {.types = Integer, .minimum = 1},
         Field::Instances},
        {"dockerImage", Tr::tr("The image that tasks run in. It needs bash."),
         nameOfPrerequisite<imageType>(), Field::Image,
         Tr::tr("Add the name of a dockerimage prerequisite.")},
        {"resourcePerInstance", Tr::tr("What each task gets."), resources(), Field::Cpu,
         Tr::tr("Add it, with cpu, memoryMB and gpu.")},
        {"commands",
         Tr::tr("One bash script. It ends at the first line that fails or uses an unset variable."),
         nonEmptyListOf(text()), Field::Commands, Tr::tr("Add the list of commands to run.")},
        {"completion", Tr::tr("When this role's tasks end the whole job."), completion()},
        {"taskRetryCount",
         Tr::tr("How often a failed task starts again by itself. It needs gang allocation off."),
         {Integer},
         Field::TaskRetries},
        {"prerequisites",
         Tr::tr("Prerequisites whose plugins run in each task, by name."),
         {.types = List, .each = &prerequisite},
         Field::Prerequisites},
        {"data", Tr::tr("Where the data is. Commands get the first address as <% $data.uri[0] %>."),
         nameOfPrerequisite<dataType>(), Field::Data},
        {"script", Tr::tr("Where the code is. Commands get it as <% $script.uri %>."),
         nameOfPrerequisite<scriptType>(), Field::Script},
        {"output", Tr::tr("Where results go. Commands get it as <% $output.uri %>."),
         nameOfPrerequisite<outputType>(), Field::Output},
        {"extraContainerOptions", Tr::tr("Shared memory and InfiniBand."),
         openMapOf({{"shmMB",
                     Tr::tr("The size of /dev/shm, which data loaders use."),
                     {Integer},
                     Field::ShmMB},
                    {"infiniband", Tr::tr("Gives tasks the node's InfiniBand devices."),
                     uncheckedFlag(), Field::InfiniBand}})},
        protocolVersion(),
    });
    return {.types = Map,
            .pattern = identifierPattern(),
            .needsMembers = true,
            .holdsRoles = true,
            .each = &role};
}

Rule deployments()
{
    static const Rule role = mapOf(
        {{"preCommands", Tr::tr("They run first, in the same shell, as part of the deployment."),
          nonEmptyListOf(text()), Field::PreCommands},
         {"postCommands", Tr::tr("They run last, unless a line has failed."),
          nonEmptyListOf(text()), Field::PostCommands}});
    static const Rule item = openMapOf({
        {"name",
         Tr::tr("What defaults.deployment calls it."),
         text(),
         {},
         Tr::tr("Add one, for defaults.deployment to select.")},
        {"taskRoles",
         Tr::tr("The commands to add, by the name of their role."),
         {.types = Map,
          .offers = roleChoices,
          .pattern = identifierPattern(),
          .needsMembers = true,
          .each = &role},
         {},
         Tr::tr("Add the roles, each with preCommands or postCommands.")},
    });
    return nonEmptyListOf(item);
}

Rule defaults()
{
    const Rule deployment{.types = Text, .offers = [](const yaml::Node &root) {
                              return namesIn(root["deployments"]);
                          }};
    return openMapOf(
        {{"virtualCluster",
          Tr::tr("The share of a cluster that the job runs in."),
          {},
          Field::Queue},
         {"deployment", Tr::tr("Which set of commands is put around those of the roles."),
          deployment, Field::Deployment}});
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
        protocolVersion(Tr::tr("Add protocolVersion: 2.")),
        {"name",
         Tr::tr("Letters, digits, _ and -. A cluster takes each name once."),
         {.types = Text, .pattern = jobName},
         Field::Name,
         Tr::tr("Give the job a name.")},
        {"type",
         Tr::tr("It is always job."),
         {.types = Text, .choices = {"job"}},
         {},
         Tr::tr("Add type: job.")},
        {"taskRoles",
         Tr::tr("The groups of identical tasks, by name."),
         taskRoles(),
         {},
         Tr::tr("Add at least one role.")},
        {"prerequisites", Tr::tr("The images, data, scripts and outputs that roles name."),
         prerequisites()},
        {"parameters",
         Tr::tr("Values that commands use as <% $parameters.NAME %>."),
         {Map},
         Field::Parameter},
        {"secrets",
         Tr::tr("Values that commands use as <% $secrets.NAME %>, and that other users of a "
                "cluster cannot read."),
         {Map},
         Field::Secret},
        {"jobRetryCount",
         Tr::tr("How often all tasks start again after a failure of unknown cause."),
         {.types = Integer, .minimum = 0},
         Field::Retries},
        {"deployments", Tr::tr("Sets of commands to put around those of the roles."),
         deployments()},
        {"defaults", Tr::tr("The virtual cluster and the deployment."), defaults()},
        {"extras", Tr::tr("Scheduling, storages and plugins."), extras()},
        version(),
        contributor(),
        {"description", Tr::tr("What the job is for."), text(), Field::Description},
    });
    return rule;
}

} // namespace jobsmith::openpai
