// A libFuzzer target: any bytes are either refused with an offset, or decode to records that survive a round trip.
#include <cstdlib>
#include <string_view>

#include "harness/aicpu/ext_info.h"
#include "harness/model/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::vector<tilecheck::ExtRecord> records;
  try {
    records = tilecheck::DecodeExtInfo({data, size});
  } catch (const tilecheck::InputError& error) {
    if (!std::string_view(error.what()).starts_with("offset ")) std::abort();
    return 0;
  }
  const tilecheck::Bytes encoded = tilecheck::EncodeExtInfo(records);
  if (encoded.size() != size || tilecheck::DecodeExtInfo(encoded) != records) std::abort();
  for (const tilecheck::ExtRecord& record : records) tilecheck::Explain(record);
  return 0;
}
