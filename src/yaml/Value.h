#pragma once

#include "yaml/Node.h"

#include <QStringList>

namespace jobsmith::yaml {

class Tree;

/// A YAML value that has no text yet: what an edit writes, or what it should leave behind.
struct Value
{
    enum class Kind {
        Null,
        Plain,  ///< A number or boolean, written exactly as `text`.
        String, ///< Always read back as text; quoted when it has to be.
        List,
        Map,
        Alias,    ///< Of the anchor named `text`.
        Borrowed, ///< Stands for `origin` until it is unfolded.
    };

    Kind kind = Kind::Null;
    std::string text = {};
    std::vector<std::string> keys = {}; ///< A map's keys, in step with `items`.
    std::vector<Value> items = {};
    const Node *origin = nullptr; ///< What this was copied from; the copy imitates its style.
    /// Its text after the colon or dash, comments included, for a place beside `origin`.
    std::string spelling = {};

    static Value plain(std::string_view text);
    static Value integer(qint64 number);
    static Value string(std::string_view text);
    static Value string(const QString &text);
    static Value list(std::vector<Value> items);
    static Value map(std::vector<std::pair<std::string, Value>> entries);
    static Value strings(const QStringList &texts);
    static Value stringMap(std::initializer_list<std::pair<std::string, QString>> pairs);
    /// The value of `node`, which must outlive it. Nothing is copied until it is needed.
    static Value borrow(const Node &node);
    /// A copy of `node` for a new member of its collection, written as `node` is.
    static Value duplicate(const Tree &tree, const Node &node);

    /// Appends a pair to a map.
    void add(std::string key, Value value);
    /// For building a value: these turn one that is null into a map or a list, and add a missing
    /// key. A reference lasts until its map gets another key.
    Value &operator[](std::string_view key);
    void append(Value item);
    void remove(std::string_view key);
    /// For values that borrow nothing. The order of keys does not count.
    bool isLike(const Value &other) const;

    /// Turns a borrowed value into one of the other kinds, whose items are borrowed in turn.
    void unfold();
    bool isCollection() const { return kind == Kind::List || kind == Kind::Map; }
    /// Whether a reader gets this value from `node`.
    bool matches(const Node &node) const;
};

} // namespace jobsmith::yaml
