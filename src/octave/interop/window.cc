// A gpuArray in memory that other code writes to. The engine moves an array that it needs in
// another layout, and that would then show no further writes. So it only ever gets a stand-in.
#include "engine/interop/interface.h"
#include "interop/sharing.h"

namespace gpuarray {

namespace {

class window_value : public gpu_value {
public:
  using gpu_value::gpu_value;

  const array &data() const override {
    const array &own = gpu_value::data();
    if (!ga_shows_foreign_writes(own)) {
      m_stand_in = array();
      return own;
    }
    if (!m_stand_in || !ga_shares_memory(m_stand_in, own))
      m_stand_in = make(ga_alias, own);
    return m_stand_in;
  }

  void set_data(array data) override {
    gpu_value::set_data(std::move(data));
    m_stand_in = array();
  }

  octave_base_value *clone() const override {
    return has_data() ? new window_value(gpu_value::data()) : gpu_value::clone();
  }

  octave_value do_index_op(const octave_value_list &idx, bool resize_ok) override {
    return gpu_value(data()).do_index_op(idx, resize_ok);
  }

  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                        const octave_value &rhs) override {
    const array &shown = data();
    if (!m_stand_in)
      return gpu_value::subsasgn(type, idx, rhs);
    return wrap(shown).subsasgn(type, idx, rhs);
  }

private:
  mutable array m_stand_in;
};

} // namespace

octave_value window_on(array data) {
  if (!ga_shows_foreign_writes(data))
    return octave_value(new gpu_value(std::move(data)));
  return octave_value(new window_value(make(ga_alias, data)));
}

} // namespace gpuarray
