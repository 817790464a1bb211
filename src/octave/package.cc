// Loading and unloading. Neither touches a device.
#include "dispatch/compatibility.h"
#include "dispatch/dispatch.h"
#include "dispatch/page_transposes.h"
#include "interop/sharing.h"
#include "operators/operators.h"
#include "tools/package_builtins.h"
#include "tools/profile.h"
#include "user_kernels/objects.h"

#include <octave/defun-dld.h>
#include <octave/interpreter.h>

DEFMETHOD_DLD(__gpuarray__, interpreter, args, ,
              "-*- texinfo -*-\n"
              "@deftypefn {} {} __gpuarray__ (@var{load})\n"
              "Undocumented internal function.\n"
              "@end deftypefn") {
  using namespace gpuarray;
  static bool has_type = false;
  static bool is_loaded = false;
  if (args.length() != 1)
    print_usage();
  const bool load = args(0).xbool_value("__gpuarray__: LOAD must be true or false");

  if (load && !has_type) {
    pin_this_library();
    interpreter.mlock();
    gpu_value::register_type(interpreter.get_type_info());
    install_operators(interpreter.get_type_info());
    has_type = true;
  }
  if (load && !is_loaded) {
    install_dispatch(interpreter);
    install_compatibility(interpreter);
    install_interface(interpreter);
    install_device_interface(interpreter);
    install_kernels(interpreter);
    install_textures(interpreter);
    install_memory_sharing(interpreter);
    install_events(interpreter);
    install_mex_interface(interpreter);
    install_page_transposes(interpreter);
    install_profiler(interpreter);
  } else if (!load) {
    remove_overloads(interpreter);
  }
  is_loaded = load;
  return {};
}
