/* Source that would exhaust the compiler's stack is refused, and source just below that compiles.
 */
#include "declarations/nesting.h"
#include "device/cuda/nvrtc.h"
#include "harness.h"
#include "user_kernels/user_program.h"

/* The body of a kernel: so many times `opening`, and later as often `closing`. */
typedef struct {
  const char *start, *opening, *middle, *closing, *end;
} pattern;

static ga_status build(pattern body, int count) {
  GA_LOCAL_TEXT ga_text source = {0};
  GA_LOCAL_TEXT ga_text image = {0};
  ga_text_printf(&source, "#define OPEN (\n__global__ void f(int *x, int y) {\n%s", body.start);
  for (int k = 0; k < 2 * count; k++)
    ga_text_printf(&source, "%s%s", k == count ? body.middle : "",
                   k < count ? body.opening : body.closing);
  ga_text_printf(&source, "%s\n}", body.end);
  ga_user_program program = {0};
  ga_status status =
      ga_build_user_program(&(ga_device_info){.capability_major = 9},
                            &(ga_user_code){.source = source.data}, &program, &image);
  ga_arena_free(&program.arena);
  return status;
}

TEST(nesting_past_the_limits_is_refused) {
  static const pattern patterns[] = {{"*x = ", "(", "1", ")", ";"},
                                     {"*x = ", "OPEN ", "1", ")", ";"},
                                     {"", "{", "*x = 1;", "}", ""},
                                     {"*x = ", "x[", "0", "]", ";"},
                                     {"*x = ", "!", "y", "", ";"},
                                     {"*x = ", "(int)", "y", "", ";"},
                                     {"*x = ", "y ? 1 : ", "2", "", ";"},
                                     {"", "y = ", "1", "", ";"},
                                     {"", "if (y) { *x = 1; } else ", ";", "", ""},
                                     {"", "A<", "int", ">", " a;"},
                                     {"#if ", "!", "1", "", "\n#endif"}};
  (void)device;
  for (int k = 0; k < GA_COUNT(patterns); k++)
    EXPECT(build(patterns[k], GA_MOST_PENDING_OPERATORS + 1) == GA_TOO_LARGE &&
           strstr(ga_error_message(), "nested too deeply"));
  return GA_OK;
}

TEST(nesting_within_the_limits_compiles) {
  (void)device;
  if (ga_nvrtc_open() != GA_OK)
    return GA_UNSUPPORTED;
  GA_TRY(build((pattern){"*x = ", "(", "1", ")", ";"}, GA_MOST_OPEN_BRACKETS - 1));
  GA_TRY(build((pattern){"*x = ", "!", "y", "", ";"}, GA_MOST_PENDING_OPERATORS - 10));
  return build((pattern){"static const char table[] = {", "-1, ", "0", "", "}; *x = table[y];"},
               GA_MOST_PENDING_OPERATORS + 1);
}
