#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/problem.hpp"
#include "sim/base/units.hpp"

namespace loadstone {

/// Where a value was written: a file or a flag, and the key inside it.
class Origin {
public:
    Origin() = default;
    /// Paths that are written in `source` are relative to `folder`.
    Origin(std::string source, const std::filesystem::path& folder);

    [[nodiscard]] Origin member(std::string_view key) const;
    [[nodiscard]] Origin item(std::size_t index) const;
    [[nodiscard]] SourceLocation place() const;
    [[nodiscard]] std::filesystem::path folder() const;

private:
    struct Step;
    [[nodiscard]] Origin extended(std::string step) const;

    std::shared_ptr<const Step> step_;
};

/// A tree of settings with JSON's types. Each node knows its origin, so a message can point at the right place after
/// files, flags and sweeps have been merged. Copies are cheap: they share their children until one is changed.
class Value {
public:
    /// `invalid` stands where checking found a problem, which has been reported.
    enum class Type { null, flag, number, text, list, object, invalid };

    Value() = default;
    Value(Type type, Origin origin);
    static Value of_flag(bool flag, Origin origin = {});
    static Value of_number(double number, Origin origin = {}, Unit unit = Unit::none);
    static Value of_count(std::size_t count) { return of_number(static_cast<double>(count)); }
    static Value number_or_null(std::optional<double> number) { return number ? of_number(*number) : Value(); }
    static Value of_text(std::string text, Origin origin = {});
    static Value list(Origin origin = {}) { return {Type::list, std::move(origin)}; }
    static Value object(Origin origin = {}) { return {Type::object, std::move(origin)}; }

    static Value list_of(const std::vector<Value>& items, Origin origin = {});
    static Value object_of(const std::vector<std::pair<std::string_view, Value>>& members);

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] bool is(Type type) const { return type_ == type; }
    [[nodiscard]] bool present() const { return type_ != Type::null; }
    /// No problem was found in it or anywhere below it.
    [[nodiscard]] bool valid() const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(number()); }
    /// The unit that a computed number was derived in; `none` for one that was written bare.
    [[nodiscard]] Unit unit() const { return unit_; }
    [[nodiscard]] const std::string& text() const;
    /// The text as a path, relative to the file that names it.
    [[nodiscard]] std::filesystem::path path() const;

    /// A list's items, or an object's values in the order of `keys`.
    [[nodiscard]] const std::vector<Value>& items() const;
    [[nodiscard]] const std::vector<std::string>& keys() const;
    /// Null if there is no such key.
    [[nodiscard]] const Value* find(std::string_view key) const;
    /// For keys that are certain to be there: a checked object has all its declared keys.
    [[nodiscard]] const Value& operator[](std::string_view key) const;
    /// The value itself if it is no list; nothing if it is null.
    [[nodiscard]] std::vector<Value> one_or_many() const;

    void append(Value item);
    void set(std::string_view key, Value value);
    void set_item(std::size_t index, Value value);
    void erase(std::string_view key);

    /// The user wrote this, as opposed to its being a default.
    [[nodiscard]] bool given() const { return present() && !defaulted_; }
    void mark_as_default() { defaulted_ = true; }

    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] SourceLocation place() const { return origin_.place(); }
    [[noreturn]] void reject(std::string cause) const;

    /// Compares content, not origin.
    bool operator==(const Value& other) const;

private:
    struct Children;
    Children& own_children();
    void expect(Type type) const;

    Type type_ = Type::null;
    Unit unit_ = Unit::none;
    bool defaulted_ = false;
    double number_ = 0;
    std::string text_;
    std::shared_ptr<Children> children_;
    Origin origin_;
};

bool is_existing_file(const Value& text);

/// A short form for labels and tables: JSON with no quotes or spaces.
std::string brief(const Value& value);

/// A kind with the keys that were given, such as `fsc(overhead=0.1)`.
std::string as_written(const Value& settings);

}  // namespace loadstone
