// Template tiling keys: fields packed from bit 0 in the order of their declaration.
#pragma once

#include <cstdint>
#include <initializer_list>

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11
#define ASCENDC_TPL_MAX 12

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;

namespace tilecheck {

/// The arguments of one field's macro. They last only until the end of the declaration.
struct KeyFieldArguments {
  const char* name;
  bool stores_index;  ///< The key holds the position of the value among those declared, not the value.
  uint32_t bits;
  const char* text;  ///< `values` as they are spelt after macro expansion.
  std::initializer_list<uint64_t> values;
};

class KeyLayout;

/// The result lives as long as the program.
KeyLayout* DeclareKey(std::initializer_list<KeyFieldArguments> fields);

/// Gives the key declared last its list of kernels, as the text of the macros below. Both strings are borrowed.
bool SelectKernels(const char* file, const char* rows);

/// INVALID_TILING_KEY if an indexed value was not declared or the fields exceed 64 bits.
uint64_t EncodeKey(KeyLayout* layout, std::initializer_list<uint64_t> values);

}  // namespace tilecheck

// Headers that a tiling function shares with its kernel open this with a using-directive.
namespace AscendC {}

#define TILECHECK_TEXT(...) #__VA_ARGS__
#define TILECHECK_KEY_FIELD(name, stores_index, bits, ...) \
  (::tilecheck::KeyFieldArguments{name, stores_index, bits, TILECHECK_TEXT(__VA_ARGS__), {__VA_ARGS__}})

#define ASCENDC_TPL_BOOL_DECL(name, ...) TILECHECK_KEY_FIELD(#name, false, 1, __VA_ARGS__)
#define ASCENDC_TPL_DTYPE_DECL(name, ...) TILECHECK_KEY_FIELD(#name, false, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) TILECHECK_KEY_FIELD(#name, false, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) TILECHECK_KEY_FIELD(#name, false, 8, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) TILECHECK_KEY_FIELD(#name, false, 8, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) TILECHECK_KEY_FIELD(#name, true, bits, __VA_ARGS__)
#define ASCENDC_TPL_ARGS_DECL(op, ...) \
  [[maybe_unused]] static ::tilecheck::KeyLayout* const g_tilingDeclareParams = ::tilecheck::DeclareKey({__VA_ARGS__})

// CANN's host builds never compile the selection, so it may name what only the kernel can see. It stays text here:
// a row is a list in parentheses of entries in parentheses, and an entry is a quoted name and its values.
#define ASCENDC_TPL_BOOL_SEL(name, ...) (#name, __VA_ARGS__)
#define ASCENDC_TPL_DTYPE_SEL(name, ...) (#name, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_SEL(name, ...) (#name, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_SEL(name, ...) (#name, __VA_ARGS__)
#define ASCENDC_TPL_UINT_SEL(name, ...) (#name, __VA_ARGS__)
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) (#name, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...)
#define ASCENDC_TPL_DETERMINISTIC_SEL(...)
#define ASCENDC_TPL_TILING_STRUCT_SEL(...)
#define ASCENDC_TPL_ARGS_SEL(...) (__VA_ARGS__)
#define ASCENDC_TPL_SEL(...) TILECHECK_SELECTION(__COUNTER__, TILECHECK_TEXT(__VA_ARGS__))
#define TILECHECK_SELECTION(counter, rows) TILECHECK_NUMBERED_SELECTION(counter, rows)
#define TILECHECK_NUMBERED_SELECTION(counter, rows) \
  [[maybe_unused]] static const bool tilecheck_selection_##counter = ::tilecheck::SelectKernels(__FILE__, rows);

#define GET_TPL_TILING_KEY(...) ::tilecheck::EncodeKey(g_tilingDeclareParams, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) static_cast<void>((context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__)))
