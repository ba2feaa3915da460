// Makes a `std::vector` of numbers cross the boundary as a typed array, and a `Matrix` as an object that holds one,
// each by a single copy. Include this before anything that names them to Embind.
#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <new>
#include <vector>

#include "core/matrix.h"

namespace n2v::bindings {

template <class T>
struct TypedArray;
template <>
struct TypedArray<uint8_t> {
  EMSCRIPTEN_DECLARE_VAL_TYPE(Type);
};
template <>
struct TypedArray<uint32_t> {
  EMSCRIPTEN_DECLARE_VAL_TYPE(Type);
};
template <>
struct TypedArray<float> {
  EMSCRIPTEN_DECLARE_VAL_TYPE(Type);
};
template <>
struct TypedArray<double> {
  EMSCRIPTEN_DECLARE_VAL_TYPE(Type);
};

EMSCRIPTEN_DECLARE_VAL_TYPE(MatrixObject);

template <class T>
concept Element = requires { typename TypedArray<T>::Type; };

template <class T>
emscripten::val view_of(const std::vector<T>& values) {
  return emscripten::val(emscripten::typed_memory_view(values.size(), values.data()));
}

}  // namespace n2v::bindings

namespace emscripten::internal {

template <n2v::bindings::Element T>
struct BindingType<std::vector<T>> {
  using WireType = BindingType<val>::WireType;

  static WireType toWireType(const std::vector<T>& values, rvp::default_tag tag) {
    return BindingType<val>::toWireType(n2v::bindings::view_of(values).template call<val>("slice"), tag);
  }
  static std::vector<T> fromWireType(WireType wire) {
    const val array = BindingType<val>::fromWireType(wire);
    const auto length = array["length"].as<size_t>();
    // A vector of over 2 GB would miscount its size, since that is a difference of 32-bit pointers.
    if (length > PTRDIFF_MAX / sizeof(T)) throw std::bad_alloc();
    std::vector<T> values(length);
    n2v::bindings::view_of(values).template call<void>("set", array);
    return values;
  }
};

template <n2v::bindings::Element T>
struct TypeID<std::vector<T>> : TypeID<typename n2v::bindings::TypedArray<T>::Type> {};

// As a value object, a matrix inside another result would be copied once more.
template <>
struct BindingType<n2v::Matrix> {
  using WireType = BindingType<val>::WireType;

  static WireType toWireType(const n2v::Matrix& matrix, rvp::default_tag tag) {
    val object = val::object();
    object.set("dimensions", matrix.dimensions);
    object.set("values", matrix.values);
    return BindingType<val>::toWireType(std::move(object), tag);
  }
  static n2v::Matrix fromWireType(WireType wire) {
    const val object = BindingType<val>::fromWireType(wire);
    return {object["dimensions"].as<uint32_t>(), object["values"].as<std::vector<float>>()};
  }
};

template <>
struct TypeID<n2v::Matrix> : TypeID<n2v::bindings::MatrixObject> {};

}  // namespace emscripten::internal
