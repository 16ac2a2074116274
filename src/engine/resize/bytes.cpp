#include "engine/resize/bytes.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/resize/across.h"
#include "engine/resize/tuning.h"
#include "kernels/copy/bytes.h"
#include "kernels/resize/halve.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

namespace tuned = tuning::resize;

constexpr int64_t kMostChannels = 4;

bool is_interleaved(const Tensor& image) {
  return image.strides[1] == 1 && image.sizes[1] > 1 && image.sizes[1] <= kMostChannels &&
         (image.sizes[3] == 1 || image.strides[3] >= image.sizes[1]);
}

/// A new image in planes, or in pixels without gaps.
Tensor temporary_image(const Dims& sizes, bool interleaves) {
  Tensor image = temporary_tensor(sizes, DType::UInt8);
  if (interleaves) image.strides = channels_last_strides(sizes);
  return image;
}

/// Lists the rows that a filter reads, and points its windows into that list.
std::span<uint32_t> list_read_rows(std::span<Window> windows) {
  const auto rows = temporary<uint32_t>(windows.back().end());
  size_t count = 0;
  uint32_t next = 0;
  for (Window& window : windows) {
    for (next = std::max(next, window.first); next < window.end(); ++next) rows[count++] = next;
    window.first = count - (next - window.first);
  }
  return rows.first(count);
}

/// Resamples some rows of one plane, or of one image of pixels.
struct Stream {
  Filter down;
  BytePass down_pass;
  AcrossTable across;
  /// The elements in a row of the source and of the result.
  size_t inputs;
  size_t outputs;
  /// The rows between the passes.
  size_t pitch;
  size_t slots;
  std::span<const uint32_t> read_rows;

  /// A buffer holds the rows between the passes, some rows of results, and the scratch memory of the pass across.
  uint64_t scratch_offset() const {
    return uint64_t{slots} * pitch + __builtin_align_up(kRowsTogether * (uint64_t{outputs} + sizeof(Vec)), 64);
  }

  /// `next_row` gives the rows of the window in turn.
  template <class NextRow>
  void run_down(char* dst, size_t row, size_t count, RowPair* pairs, NextRow next_row) const {
    const size_t taps = down.windows[row].count;
    for (size_t tap = 0; tap < taps; tap += 2) {
      const char* const first = next_row();
      pairs[tap / 2] = {{first, tap + 1 < taps ? next_row() : first}, weight_pair(down, row, tap, down_pass)};
    }
    filter_down(dst, pairs, (taps + 1) / 2, count, down_pass, down.shift);
  }

  /// `buffer` is a ring of filtered rows.
  void across_first(const Plane& dst, const Plane& src, size_t begin, size_t end, char* buffer, RowPair* pairs) const {
    const Plane ring{buffer, 0, static_cast<Step>(pitch)};
    const size_t origin = down.windows[begin].first;
    size_t done = origin;
    for (size_t row = begin; row < end; ++row) {
      for (; done < down.windows[row].end(); done += kRowsTogether) {
        const char* rows[kRowsTogether];
        for (size_t i = 0; i < kRowsTogether; ++i)
          rows[i] = src.at(read_rows[std::min(done + i, read_rows.size() - 1)]);
        filter_across(ring.from((done - origin) % slots), rows, across, buffer + scratch_offset());
      }
      run_down(dst.at(row), row, outputs, pairs, [&, slot = (down.windows[row].first - origin) % slots]() mutable {
        return ring.at(std::exchange(slot, slot + 1 == slots ? 0 : slot + 1));
      });
    }
  }

  /// Either pass may be missing.
  void down_first(const Plane& dst, const Plane& src, size_t begin, size_t end, char* buffer, RowPair* pairs) const {
    const Plane results{buffer + slots * pitch, 0, static_cast<Step>(outputs + sizeof(Vec))};
    for (size_t first = begin; first < end; first += kRowsTogether) {
      const size_t count = std::min(kRowsTogether, end - first);
      const char* rows[kRowsTogether];
      for (size_t i = 0, row = first; i < count; ++i, ++row) {
        char* const between = across.groups != nullptr ? buffer + i * pitch : dst.at(row);
        rows[i] = down.windows != nullptr ? between : src.at(row);
        if (down.windows != nullptr)
          run_down(between, row, inputs, pairs, [&, at = down.windows[row].first]() mutable { return src.at(at++); });
      }
      if (across.groups == nullptr) continue;
      std::fill(rows + count, rows + kRowsTogether, rows[0]);
      filter_across(results, rows, across, buffer + scratch_offset());
      for (size_t i = 0; i < count; ++i) copy_bytes(dst.at(first + i), results.at(i), outputs);
    }
  }
};

/// The Work of so many results of a filter.
Work cost_of(const Filter& filter, uint64_t results, int pair_cost) {
  return filter.windows == nullptr ? 0 : results * ((filter.longest + 1) / 2 + 1) * pair_cost;
}

/// Filters one dim of an image with its channels last, by taking what follows that dim in memory as one row.
void resample_as_rows(const Tensor& dst, const Tensor& src, int dim, const Filter& filter, BytePass pass) {
  const auto as_rows = [&](Tensor image) {
    const int64_t planes = image.sizes[0] * (dim == 3 ? image.sizes[2] : 1);
    const int64_t rows = image.sizes[dim];
    image.sizes = {planes, 1, rows, image.numel() / planes / rows};
    image.strides = contiguous_strides(image.sizes);
    return image;
  };
  resample_bytes(as_rows(dst), as_rows(src), {.down = filter, .pass = pass});
}

}  // namespace

bool has_byte_rows(const Tensor& image) {
  return image.sizes[3] == 1 || (image.strides[3] >= 1 && image.strides[3] <= kMostChannels);
}

void resample_bytes(const Tensor& dst, Tensor src, BytePlan plan) {
  auto& [down, across, pass, order] = plan;
  const bool has_both = down.windows != nullptr && across.windows != nullptr;
  if (has_both && order == PassOrder::AcrossFirst && src.sizes[1] >= tuned::kWidePixel &&
      has_format(src, MemoryFormat::ChannelsLast) && has_format(dst, MemoryFormat::ChannelsLast)) {
    const Tensor between = temporary_image({src.sizes[0], src.sizes[1], src.sizes[2], dst.sizes[3]}, true);
    resample_as_rows(between, src, 3, across, pass);
    return resample_as_rows(dst, between, 2, down, pass);
  }
  const auto is_packed = [](const Tensor& image, bool interleaves) {
    return (!interleaves || is_interleaved(image)) &&
           (image.sizes[3] == 1 || image.strides[3] == (interleaves ? image.sizes[1] : 1));
  };
  // Only the pass across closes the gaps between pixels.
  if (across.windows == nullptr ? !is_packed(src, is_interleaved(src)) : !has_byte_rows(src)) {
    const Tensor given = std::exchange(src, temporary_image(src.sizes, is_interleaved(dst)));
    copy_elements(src, given);
  }
  const bool interleaves = is_interleaved(src);
  const Tensor target = is_packed(dst, interleaves) ? dst : temporary_image(dst.sizes, interleaves);
  const uint32_t channels = interleaves ? src.sizes[1] : 1;
  const PixelRow pixels{channels, src.sizes[3] == 1 ? channels : static_cast<uint32_t>(src.strides[3]),
                        static_cast<uint32_t>(src.sizes[3])};
  const size_t height = dst.sizes[2];
  Stream stream{.down = down,
                .inputs = static_cast<size_t>((src.sizes[3] - 1) * pixels.step + channels),
                .outputs = static_cast<size_t>(dst.sizes[3] * channels)};

  const uint64_t rows_read = std::min<uint64_t>(src.sizes[2], uint64_t{height} * down.longest);
  const Work down_first_work = cost_of(down, uint64_t{height} * stream.inputs, tuned::kDownCost) +
                               cost_of(across, uint64_t{height} * stream.outputs, tuned::kAcrossCost);
  const Work across_first_work = cost_of(across, rows_read * stream.outputs, tuned::kAcrossCost) +
                                 cost_of(down, uint64_t{height} * stream.outputs, tuned::kDownCost);
  const bool is_across_first = has_both && (order == PassOrder::Cheapest ? across_first_work < down_first_work
                                                                         : order == PassOrder::AcrossFirst);
  if (pass == BytePass::Widening && !has_both) pass = BytePass::Coarse;
  const BytePass second_pass = pass == BytePass::Widening ? BytePass::Narrowing : pass;
  stream.down_pass = is_across_first ? second_pass : pass;
  if (across.windows != nullptr)
    stream.across = make_across_table(across, dst.sizes[3], pixels, is_across_first ? pass : second_pass);
  if (is_across_first) stream.read_rows = list_read_rows({down.windows, height});
  const uint64_t pitch = uint64_t{is_across_first ? stream.outputs : stream.inputs} * output_width(pass);
  stream.pitch = __builtin_align_up(pitch + sizeof(Vec), 64);
  stream.slots = is_across_first ? __builtin_align_up(down.longest + kRowsTogether - 1, kRowsTogether) : kRowsTogether;
  const ThreadWorkspace<char> buffers(std::max(pitch, stream.scratch_offset()) + stream.across.scratch_bytes());
  const ThreadWorkspace<RowPair> pairs(down.longest / 2 + 1);

  const size_t planes_in_image = src.sizes[1] / channels;
  const size_t planes = src.sizes[0] * planes_in_image;
  const Work work = planes * (is_across_first ? across_first_work : down_first_work);
  parallel_for(planes * height, work, [&](size_t begin, size_t end) {
    for (size_t plane = begin / height; plane * height < end; ++plane) {
      const auto rows_of = [&](const Tensor& image) {
        const Step offset =
            times(plane / planes_in_image, image.step(0)) + times(plane % planes_in_image, image.step(1));
        return Plane{image.data() + offset, 0, image.step(2)};
      };
      const size_t top = plane * height;
      (stream.*(is_across_first ? &Stream::across_first : &Stream::down_first))(
          rows_of(target), rows_of(src), std::max(begin, top) - top, std::min(end - top, height), buffers.get().data(),
          pairs.get().data());
    }
  });
  if (target.storage != dst.storage) copy_elements(dst, target);
}

void halve_bytes(const Tensor& dst, const Tensor& src) {
  parallel_for(dst.sizes[0], src.numel(), [&](size_t begin, size_t end) {
    for (size_t row = begin; row < end; ++row) {
      const char* const above = src.data() + times(2 * row, src.step(0));
      halve_rows(dst.data() + times(row, dst.step(0)), above, above + src.step(0), dst.sizes[1], dst.sizes[2]);
    }
  });
}

void apply_alpha(const Tensor& dst, const Tensor& src, Alpha direction) {
  parallel_for(dst.sizes[0], 4 * dst.numel(), [&](size_t begin, size_t end) {
    for (size_t row = begin; row < end; ++row)
      apply_alpha(dst.data() + times(row, dst.step(0)), src.data() + times(row, src.step(0)), dst.sizes[1], direction);
  });
}

}  // namespace sw
