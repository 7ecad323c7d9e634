// What a template is filled from. Text in it is escaped and loses its addresses.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace goband::web {

// "alice@example.org" becomes "alice@…". Go's own "45@38" and "ko@D4" stay.
std::string without_addresses(std::string_view text);

// Markup that we made, for {{{triple braces}}}.
struct Markup {
  std::string text;
};

// What the reader typed into a form. It is escaped, but an @ in it may be a stone.
struct Typed {
  std::string text;
};

struct View;
using Views = std::vector<View>;

// Empty text counts as false. The constructors cannot be defined until View is.
struct Value {
  Value(bool flag);
  template <std::integral Number>
  Value(Number number);
  Value(std::string_view text);
  Value(const std::string& text);
  Value(const char* text);
  Value(const Typed& typed);
  Value(Markup markup);
  Value(Views list);
  Value(View section);

  std::variant<bool, std::string, Views> content;
};

struct View {
  using Entry = std::pair<std::string, Value>;

  View(std::initializer_list<Entry> list) : entries(list) {}
  void add(std::string name, Value value) {
    entries.emplace_back(std::move(name), std::move(value));
  }

  std::vector<Entry> entries;
};

template <std::integral Number>
Value::Value(Number number) : content(std::to_string(number)) {}

// `name` is a file of templates/. Throws std::logic_error if it asks for what the view lacks.
std::string render(std::string_view name, const View& view);

}  // namespace goband::web
