// x(mask) or x(mask, :), for as long as nobody needs to know how many elements it has.
//
// Counting them means waiting for the device. So this value keeps the whole array and the mask, and
// what can work on those does. Anything else, even `size`, makes it an ordinary gpuArray first.
#ifndef GPUARRAY_OCTAVE_MASKED_VALUE_H
#define GPUARRAY_OCTAVE_MASKED_VALUE_H

#include "value/value.h"

#include <functional>

namespace gpuarray {

// In place of a mask's dimension, where it is the only subscript.
constexpr int linear_mask = -1;

class masked_value : public gpu_value {
public:
  masked_value(array whole, array mask, int dim);
  ~masked_value() override;

  const masked_value *uncounted() const override { return m_mask ? this : nullptr; }
  const array &mask() const { return m_mask; }
  const array &whole() const { return gpu_value::data(); }
  int dim() const { return m_dim; }

  // The dimension whose length is open, which a vector has under either kind of mask. Or else -1.
  int open_dimension() const;

  // Whether it is a row or a column, or what a linear mask selects.
  bool is_line() const;

  // The whole array, with NUMBER for the elements that are left out.
  array filled(double number) const;

  // Whether the two have one size, whatever that is, and their elements correspond.
  bool lines_up_with(const masked_value &other) const;

  // Whether ga_assign_selected can put the whole array into TARGET.
  bool fits(const array &target, int count, const ga_subscript *subscripts) const;

  const array &data() const override;
  octave_base_value *clone() const override { return new gpu_value(counted()); }
  dim_vector dims() const override;
  octave_idx_type numel() const override;
  bool iscomplex() const override;
  octave_value do_index_op(const octave_value_list &idx, bool resize_ok) override;
  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                        const octave_value &rhs) override;

private:
  const array &counted() const;
  void count();

  array m_mask;
  int m_dim;
};

// WHOLE under MASK, uncounted if that is possible. Along a dimension, the caller has made sure of
// it.
octave_value select_later(array whole, array mask, int dim);

// Before a clock is read: makes the selections that are large enough to show in a timing.
void count_large_selections();

inline const masked_value *uncounted(const octave_value &value) {
  return is_gpu(value) ? as_gpu(value).uncounted() : nullptr;
}

// If ARGS are scalars and values under one mask: the element-wise function RUN on them, under that
// mask. Else undefined. If RUN BROADCASTS, arrays may also be spread along the open dimension.
octave_value apply_under_mask(const octave_value_list &args, bool broadcasts,
                              const std::function<octave_value(const octave_value_list &)> &run);

} // namespace gpuarray

#endif
