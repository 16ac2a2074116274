// The filters, windows and matrices that calls keep for later ones.
#pragma once

#include <new>

#include "core/tensor.h"
#include "engine/fft/table_cache.h"

namespace sw::ops {

/// Apart from the FFT's own, so that asking for a plan drops none of these.
extern fft::TableCache audio_tables;

/// The first number of each key.
enum TableKind : uint8_t { kSincTable, kMelFilterTable, kMelTable, kKaldiTable, kDctTable };

/// What `make` gives for a key, whose memory it takes from audio_tables. It is valid until the next table is asked for.
template <class Make, class... Numbers>
const auto& cached_table(const Make& make, TableKind kind, Numbers... numbers) {
  using Table = decltype(make());
  const double key[] = {static_cast<double>(kind), static_cast<double>(numbers)...};
  return *static_cast<const Table*>(
      audio_tables.get(key, [&]() -> const void* { return new (audio_tables.allocate<Table>(1)) Table(make()); }));
}

/// An uninitialised, contiguous tensor in the table that is being made.
Tensor table_tensor(const Dims& sizes, DType dtype);

}  // namespace sw::ops
