#include "yaml/TreeBuilder.h"

#include "core/Lines.h"
#include "core/Tr.h"
#include "yaml/Source.h"
#include "yaml/SyntaxError.h"

#include <QScopeGuard>

#include <yaml.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace jobsmith::yaml {
namespace {

constexpr size_t largeMapSize = 16;
constexpr qsizetype mostFlaws = 1000;

std::string_view textOf(const yaml_char_t *text)
{
    return text ? reinterpret_cast<const char *>(text) : "";
}

Style styleOf(yaml_scalar_style_t style)
{
    switch (style) {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE:
        return Style::SingleQuoted;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
        return Style::DoubleQuoted;
    case YAML_LITERAL_SCALAR_STYLE:
        return Style::Literal;
    case YAML_FOLDED_SCALAR_STYLE:
        return Style::Folded;
    default:
        return Style::Plain;
    }
}

bool isMergeKey(const Node &key)
{
    return key.text == "<<" && key.style == Style::Plain;
}

/// Turns libyaml's character counts into byte offsets. Marks arrive nearly in order, so a cursor
/// does it in linear time.
class ByteOffsets
{
public:
    explicit ByteOffsets(std::string_view text)
        : m_text(text)
        , m_isAscii((std::reduce(text.begin(), text.end(), 0, std::bit_or()) & 0x80) == 0)
    {
    }

    qsizetype of(const yaml_mark_t &mark)
    {
        if (m_isAscii)
            return qsizetype(std::min(mark.index, m_text.size()));
        for (; m_characters < mark.index && m_bytes < m_text.size(); ++m_characters) {
            ++m_bytes;
            while (m_bytes < m_text.size() && isContinuationByte(m_text[m_bytes]))
                ++m_bytes;
        }
        for (; m_characters > mark.index; --m_characters) {
            --m_bytes;
            while (m_bytes > 0 && isContinuationByte(m_text[m_bytes]))
                --m_bytes;
        }
        return qsizetype(m_bytes);
    }

private:
    std::string_view m_text;
    bool m_isAscii;
    size_t m_characters = 0;
    size_t m_bytes = 0;
};

/// The size of a value once its aliases are expanded.
struct Extent
{
    qint64 nodes = 0;
    qint64 bytes = 0;
    int depth = 0;
};

class TreeBuilder
{
public:
    TreeBuilder(TreeData &tree, std::string_view input)
        : m_tree(tree)
        , m_input(input)
        , m_offsets(input)
    {
    }

    Result<> build();

private:
    struct OpenCollection
    {
        Node *node;
        size_t firstChild;
        Extent totalBefore;
        int depth = 1;
    };

    struct Anchor
    {
        const Node *node;
        std::optional<Extent> extent; ///< Unknown until the anchored value has ended.
    };

    void handle(const yaml_event_t &event);
    Node &newNode(const yaml_event_t &event, Kind kind, const yaml_char_t *anchor,
                  const yaml_char_t *tag);
    void addScalar(const yaml_event_t &event);
    void addAlias(const yaml_event_t &event);
    void open(Node &node, bool isFlow, std::string_view tag);
    void close(const yaml_event_t &event);
    void attach(Node &node, const Extent &extent);
    void count(const Node &node, const Extent &extent);
    void applyTag(Node &scalar, std::string_view tag);
    void collectEntries(Node &map);
    void addEntry(Entry entry, bool isMerged);
    void merge(const Node &written);
    void addFlaw(QLatin1StringView code, const QString &message, TextRange range);
    void addUnknownTag(const Node &node);
    Error syntaxError(const yaml_parser_t &parser);

    template <typename T>
    std::span<T> store(std::span<const T> values)
    {
        T *copy = std::pmr::polymorphic_allocator<T>(&m_tree.arena).allocate(values.size());
        std::uninitialized_copy_n(values.data(), values.size(), copy);
        return {copy, values.size()};
    }

    std::string_view storeText(std::string_view text)
    {
        return {store<char>(text).data(), text.size()};
    }

    TreeData &m_tree;
    std::string_view m_input;
    ByteOffsets m_offsets;
    std::vector<OpenCollection> m_open;
    std::vector<const Node *> m_children; ///< Those of all open collections, innermost last.
    std::unordered_map<std::string_view, Anchor> m_anchors;
    Extent m_total;
    std::optional<Error> m_error;

    // The map whose entries are being collected.
    const Node *m_map = nullptr;
    std::vector<Entry> m_entries;
    std::unordered_map<std::string_view, size_t> m_entryIndex;
};

Result<> TreeBuilder::build()
{
    yaml_parser_t parser;
    if (yaml_parser_initialize(&parser) == 0)
        qBadAlloc();
    const auto deleteParser = qScopeGuard([&] { yaml_parser_delete(&parser); });
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char *>(m_input.data()),
                                 m_input.size());
    for (bool atEnd = false; !atEnd;) {
        yaml_event_t event;
        if (yaml_parser_parse(&parser, &event) == 0)
            return fail(syntaxError(parser));
        const auto deleteEvent = qScopeGuard([&] { yaml_event_delete(&event); });
        atEnd = event.type == YAML_STREAM_END_EVENT;
        handle(event);
        if (m_error)
            return fail(*m_error);
    }
    return {};
}

void TreeBuilder::handle(const yaml_event_t &event)
{
    switch (event.type) {
    case YAML_SCALAR_EVENT:
        return addScalar(event);
    case YAML_ALIAS_EVENT:
        return addAlias(event);
    case YAML_SEQUENCE_START_EVENT: {
        const auto &list = event.data.sequence_start;
        return open(newNode(event, Kind::List, list.anchor, list.tag),
                    list.style == YAML_FLOW_SEQUENCE_STYLE, textOf(list.tag));
    }
    case YAML_MAPPING_START_EVENT: {
        const auto &map = event.data.mapping_start;
        return open(newNode(event, Kind::Map, map.anchor, map.tag),
                    map.style == YAML_FLOW_MAPPING_STYLE, textOf(map.tag));
    }
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close(event);
    case YAML_DOCUMENT_END_EVENT:
        m_anchors = decltype(m_anchors)();
        return;
    default:
        return;
    }
}

Node &TreeBuilder::newNode(const yaml_event_t &event, Kind kind, const yaml_char_t *anchor,
                           const yaml_char_t *tag)
{
    Node &node = *std::pmr::polymorphic_allocator<>(&m_tree.arena).new_object<Node>();
    node.kind = kind;
    node.hasTag = tag != nullptr;
    node.range = {m_offsets.of(event.start_mark), m_offsets.of(event.end_mark)};
    node.properties = {node.range.begin, node.range.begin};
    for (int left = (anchor ? 1 : 0) + (tag ? 1 : 0); left > 0; --left) {
        qsizetype end = node.range.begin;
        while (end < node.range.end && !isSpace(m_input[end]))
            ++end;
        node.properties.end = end;
        node.range.begin = std::min(skipSpaceAndComments(m_input, end), node.range.end);
    }
    if (anchor) {
        node.anchor = storeText(textOf(anchor));
        m_anchors.insert_or_assign(node.anchor, Anchor{&node, std::nullopt});
    }
    return node;
}

void TreeBuilder::addScalar(const yaml_event_t &event)
{
    const auto &scalar = event.data.scalar;
    Node &node = newNode(event, Kind::Scalar, scalar.anchor, scalar.tag);
    node.style = styleOf(scalar.style);
    node.text = storeText({reinterpret_cast<const char *>(scalar.value), scalar.length});
    if (node.style == Style::DoubleQuoted && contains(node.text, padding))
        node.text = storeText(toBytes(node.text).replace(toBytes(padding), "").toStdString());
    node.scalar = node.style == Style::Plain ? m_tree.dialect(node.text) : TypedScalar{};
    if (node.hasTag)
        applyTag(node, textOf(scalar.tag));
    if (node.isBlockScalar())
        node.range.end = blockScalarEnd(m_input, node);

    const Extent extent{1, std::ssize(node.text), 0};
    count(node, extent);
    attach(node, extent);
}

void TreeBuilder::applyTag(Node &scalar, std::string_view tag)
{
    static constexpr std::pair<std::string_view, ScalarType> coreTags[] = {
        {"!", ScalarType::String},
        {YAML_STR_TAG, ScalarType::String},
        {"tag:yaml.org,2002:binary", ScalarType::String},
        {YAML_INT_TAG, ScalarType::Number},
        {YAML_FLOAT_TAG, ScalarType::Number},
        {YAML_BOOL_TAG, ScalarType::Boolean},
        {YAML_NULL_TAG, ScalarType::Null},
        {YAML_TIMESTAMP_TAG, ScalarType::Timestamp}};
    for (const auto &[name, type] : coreTags) {
        if (name != tag)
            continue;
        scalar.scalar = type == ScalarType::String ? TypedScalar{} : m_tree.dialect(scalar.text);
        if (scalar.scalar.type != type) {
            addFlaw("yaml-tag"_L1, Tr::tr("The value does not fit its tag. Remove the tag."),
                    scalar.properties);
        }
        return;
    }
    addUnknownTag(scalar);
}

void TreeBuilder::addAlias(const yaml_event_t &event)
{
    Node &node = newNode(event, Kind::Alias, nullptr, nullptr);
    node.text = storeText(textOf(event.data.alias.anchor));
    const auto anchor = m_anchors.find(node.text);
    // The name stays out of the messages: it may be an unquoted password that starts with a star.
    if (anchor == m_anchors.end()) {
        m_error = {"yaml-alias"_L1,
                   Tr::tr("This alias has no anchor (&name) above it. Define one, or put the value "
                          "in quotes if the * is meant as text."),
                   node.range};
    } else if (!anchor->second.extent) {
        m_error = {
            "yaml-alias"_L1,
            Tr::tr("This alias refers to a value that contains it. Move it out of that value."),
            node.range};
    } else {
        node.target = anchor->second.node;
        m_tree.aliases.push_back(&node);
        count(node, *anchor->second.extent);
        attach(node, *anchor->second.extent);
    }
}

void TreeBuilder::open(Node &node, bool isFlow, std::string_view tag)
{
    node.style = isFlow ? Style::Flow : Style::Block;
    if (node.hasTag && tag != "!" && tag != (node.isMap() ? YAML_MAP_TAG : YAML_SEQ_TAG))
        addUnknownTag(node);
    const Extent before = m_total;
    count(node, {1, 0, 1});
    m_open.push_back({&node, m_children.size(), before});
}

void TreeBuilder::close(const yaml_event_t &event)
{
    const OpenCollection collection = m_open.back();
    m_open.pop_back();
    Node &node = *collection.node;
    const auto written = std::span(m_children).subspan(collection.firstChild);
    node.children = store<const Node *>(written);

    // A block has no closing token; libyaml's mark lies past the comments that follow it.
    const bool isBracketed = node.style == Style::Flow && isOneOf(m_input[node.range.begin], "[{");
    node.range.end = isBracketed || node.children.empty() ? m_offsets.of(event.end_mark)
                                                          : node.children.back()->range.end;
    if (node.isMap()) {
        collectEntries(node);
    } else {
        for (const Node *&child : written)
            child = &child->resolved();
        node.items = store<const Node *>(written);
    }
    m_children.resize(collection.firstChild);
    attach(node, {m_total.nodes - collection.totalBefore.nodes,
                  m_total.bytes - collection.totalBefore.bytes, collection.depth});
}

void TreeBuilder::attach(Node &node, const Extent &extent)
{
    if (!node.anchor.empty()) {
        Anchor &anchor = m_anchors.at(node.anchor);
        if (anchor.node == &node)
            anchor.extent = extent;
    }
    if (m_open.empty()) {
        m_tree.documents.push_back(&node);
        return;
    }
    node.parent = m_open.back().node;
    m_open.back().depth = std::max(m_open.back().depth, extent.depth + 1);
    m_children.push_back(&node);
}

void TreeBuilder::count(const Node &node, const Extent &extent)
{
    m_total.nodes += extent.nodes;
    m_total.bytes += extent.bytes;
    if (std::ssize(m_open) + extent.depth > maxDepth) {
        m_error = {"limit-depth"_L1,
                   Tr::tr("Values are nested deeper than the limit of %1 levels. Flatten them.")
                       .arg(maxDepth),
                   node.range};
    } else if (m_total.nodes > maxExpandedNodes) {
        m_error = {"limit-nodes"_L1,
                   Tr::tr("With its aliases expanded, the file passes the limit of a million "
                          "nodes. Use fewer values or fewer nested aliases."),
                   node.range};
    } else if (m_total.bytes > maxExpandedBytes) {
        m_error = {"limit-expansion"_L1,
                   Tr::tr("With its aliases expanded, the file passes the limit of %1 MiB of text. "
                          "Use fewer aliases of long values.")
                       .arg(maxExpandedBytes >> 20),
                   node.range};
    }
}

void TreeBuilder::collectEntries(Node &map)
{
    m_map = &map;
    m_entries.clear();
    if (!m_entryIndex.empty())
        m_entryIndex = decltype(m_entryIndex)();
    for (size_t i = 0; i < map.children.size(); i += 2) {
        const Node &key = map.children[i]->resolved();
        if (isMergeKey(key))
            merge(*map.children[i + 1]);
        else
            addEntry({&key, &map.children[i + 1]->resolved()}, false);
    }
    map.entries = store<Entry>(m_entries);
    if (m_entries.size() > largeMapSize) {
        std::ranges::sort(m_entries, {}, [](const Entry &entry) { return entry.key->text; });
        map.entriesByKey = store<Entry>(m_entries);
    }
}

void TreeBuilder::addEntry(Entry entry, bool isMerged)
{
    const std::string_view key = entry.key->text;
    size_t index = 0;
    if (m_entries.size() <= largeMapSize) {
        while (index < m_entries.size() && m_entries[index].key->text != key)
            ++index;
    } else {
        for (size_t i = m_entryIndex.size(); i < m_entries.size(); ++i)
            m_entryIndex.emplace(m_entries[i].key->text, i);
        const auto found = m_entryIndex.find(key);
        index = found == m_entryIndex.end() ? m_entries.size() : found->second;
    }

    if (index == m_entries.size()) {
        m_entries.push_back(entry);
    } else if (!isMerged) {
        if (m_entries[index].key->parent == m_map && entry.key->isScalar()) {
            addFlaw(
                "yaml-duplicate-key"_L1,
                Tr::tr("The key \"%1\" appears twice in this map. Remove or rename one of them.")
                    .arg(toQString(key)),
                entry.key->range);
        }
        m_entries[index] = entry;
    }
}

void TreeBuilder::merge(const Node &written)
{
    const Node *value = &written.resolved();
    for (const Node *source : value->isList() ? value->items : std::span(&value, 1)) {
        if (!source->isMap()) {
            addFlaw("yaml-merge"_L1,
                    Tr::tr("Only maps can be merged. Give << the alias of a map, as in <<: *base."),
                    written.range);
        }
        for (const Entry &entry : source->entries)
            addEntry(entry, true);
    }
}

void TreeBuilder::addFlaw(QLatin1StringView code, const QString &message, TextRange range)
{
    if (m_tree.flaws.size() < mostFlaws)
        m_tree.flaws.append({code, message, range});
}

void TreeBuilder::addUnknownTag(const Node &node)
{
    addFlaw("yaml-tag"_L1,
            Tr::tr("A leading ! starts a YAML tag, and this one is unknown. Remove it, or put the "
                   "value in quotes if the ! is meant as text."),
            node.properties);
}

Error TreeBuilder::syntaxError(const yaml_parser_t &parser)
{
    const bool isByteOffset = parser.error == YAML_READER_ERROR;
    return explain(m_input, {.problem = parser.problem ? parser.problem : "out of memory",
                             .context = parser.context ? parser.context : "",
                             .problemOffset = isByteOffset ? qsizetype(parser.problem_offset)
                                                           : m_offsets.of(parser.problem_mark),
                             .contextOffset = m_offsets.of(parser.context_mark)});
}

} // namespace

Result<> buildTree(TreeData &tree, std::string_view input)
{
    return TreeBuilder(tree, input).build();
}

} // namespace jobsmith::yaml
