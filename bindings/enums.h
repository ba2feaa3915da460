// Makes an enum cross the boundary by name. The generated types list the names, so TypeScript checks its own list.
#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>

#include "core/error.h"

namespace n2v::bindings {

template <class Enum>
struct Name {
  const char* text;
  Enum value;
};

/// Specialise this with `static constexpr auto kAll = std::to_array<Name<Enum>>({...})`, and call `register_enum`.
template <class Enum>
struct Names;

template <class Enum>
concept NamedEnum = requires { Names<Enum>::kAll; };

template <class Enum>
struct EnumName {
  EMSCRIPTEN_DECLARE_VAL_TYPE(Type);
};

template <NamedEnum Enum>
void register_enum() {
  std::string type;
  for (const Name<Enum>& name : Names<Enum>::kAll)
    type += (type.empty() ? "\"" : " | \"") + std::string(name.text) + '"';
  emscripten::register_type<typename EnumName<Enum>::Type>(type.c_str());
}

}  // namespace n2v::bindings

namespace emscripten::internal {

template <n2v::bindings::NamedEnum Enum>
struct BindingType<Enum> {
  using WireType = BindingType<val>::WireType;

  static Enum fromWireType(WireType wire) {
    const val given = BindingType<val>::fromWireType(wire);
    for (const auto& name : n2v::bindings::Names<Enum>::kAll) {
      if (given.strictlyEquals(val(name.text))) return name.value;
    }
    throw n2v::Error("INVALID_OPTION", "The engine does not know this choice.");
  }
};

template <n2v::bindings::NamedEnum Enum>
struct TypeID<Enum> : TypeID<typename n2v::bindings::EnumName<Enum>::Type> {};

}  // namespace emscripten::internal
