/* Reading users' kernels: prototypes, the layout of structs, and the checks on arguments. */
#include "harness.h"
#include "scratch.h"
#include "user_kernels/kernel_arguments.h"
#include "user_kernels/user_program.h"

#include <fcntl.h>
#include <unistd.h>

static const ga_device_info gpu = {.capability_major = 9};

static void free_program(ga_user_program *program) { ga_arena_free(&program->arena); }
#define LOCAL_PROGRAM __attribute__((cleanup(free_program))) ga_user_program

#define EXPECT_REFUSAL(call, words)                                                                \
  EXPECT((call) == GA_INVALID && strstr(ga_error_message(), words))

static ga_status expect_description(const ga_prototype *prototype, const char *expected) {
  GA_LOCAL_ARENA ga_arena arena = {0};
  const char *all = "";
  for (int k = 0; k < prototype->count; k++) {
    const char *one = NULL;
    GA_TRY(ga_describe_parameter(&arena, prototype->parameters[k].type, &one));
    GA_TRY(ga_arena_printf(&arena, &all, "%s%s%s", all, k ? ", " : "", one));
  }
  return strcmp(all, expected) == 0 ? GA_OK : ga_fail(GA_INVALID, "%s, not %s", all, expected);
}

TEST(prototypes_in_matlab_s_form) {
  static const char *const cases[][2] = {
      {"float *, const float*,int", "inout single vector, in single vector, in int32 scalar"},
      {"double const *a, double *const b", "in double vector, inout double vector"},
      {"long unsigned int n, short, const char s[]",
       "in uint64 scalar, in int16 scalar, in int8 vector"},
      {"float2*, const double2", "inout single complex vector, in double complex scalar"},
      {"const thrust::complex<float> *", "in single complex vector"},
      {"size_t, ptrdiff_t, uint16_T *, bool",
       "in uint64 scalar, in int64 scalar, inout uint16 vector, in logical scalar"},
      {"__global__ void f(void *p, int n = (1, 2));", "inout void vector, in int32 scalar"},
      {"struct P { int *p; }; typedef const P *Q; P, Q", "inout P scalar, in P vector"},
      {"typedef float *F; const F, cudaTextureObject_t", "inout single vector, in texture scalar"},
      {"\xEF\xBB\xBF(int /* a, b */ n)\r\n", "in int32 scalar"},
      {"void", ""},
      {"", ""}};
  (void)device;
  for (int k = 0; k < GA_COUNT(cases); k++) {
    GA_LOCAL_ARENA ga_arena arena = {0};
    ga_prototype prototype;
    GA_TRY(ga_parse_prototype(&arena, NULL, cases[k][0], &prototype));
    GA_TRY(expect_description(&prototype, cases[k][1]));
  }
  return GA_OK;
}

static ga_status read_kernel(ga_arena *arena, const char *text, int64_t size,
                             ga_prototype *prototype) {
  ga_scope *source = NULL;
  const ga_ptx_symbol kernel = {.symbol = "f", .name = "f", .size_count = 1, .sizes = &size};
  GA_TRY(ga_read_source(arena, &(ga_source_unit){.text = text}, &source));
  return ga_prototype_of(arena, &kernel, source, NULL, prototype);
}

TEST(prototypes_follow_the_preprocessor) {
  static const char *const cases[] = {
      "#if 0\n#if 1\n#define T int\n#else\n#define T int\n#endif\n#else\n#define T short\n#endif\n",
      ("#define A 3\n#if A < 2\n#define T int\n#elif A >> 1 == 1 && !defined B\n#define T short\n"
       "#elif 1\n#define T int\n#else\n#define T int\n#endif\n"),
      "#define T int\n#undef T\n#ifndef T\r\ntypedef \\\r\n short T;\r\n#endif\r\n",
      "#define JOIN(a, b) a##b\n#define BITS(n) JOIN(int, n)\n#define N 16_t\n#define T BITS(N)\n",
      "#define ALL(...) __VA_ARGS__\n#define SAME ALL\ntypedef SAME(short U, T);\n",
      "const char *s = \"{ /*\"; char c = '{'; // {\n#define T T\nusing T = short;\n",
      "namespace a::b { using U = short; } namespace c = a::b; using c::U; typedef U T;\n"};
  (void)device;
  for (int k = 0; k < GA_COUNT(cases); k++) {
    GA_LOCAL_ARENA ga_arena arena = {0};
    const char *text = NULL;
    ga_prototype prototype;
    GA_TRY(ga_arena_printf(&arena, &text, "%s__global__ void f(T *x) {}", cases[k]));
    GA_TRY(read_kernel(&arena, text, 8, &prototype));
    GA_TRY(expect_description(&prototype, "inout int16 vector"));
  }
  return GA_OK;
}

TEST(prototypes_refuse_what_they_cannot_lay_out) {
  static const char *const cases[][2] = {
      {"struct S { int a : 3; };", "bit-field"},
      {"union S { int a; float b; };", "union"},
      {"struct S { union { int a; float b; }; };", "anonymous"},
      {"struct B { int a; }; struct S : B {};", "base"},
      {"struct S { virtual void g(); };", "virtual"},
      {"struct S { Thing a; };", "member a, a Thing"},
      {"struct S { int a[N]; };", "value of N"},
      {"struct S { UNKNOWN(8) int a; };", "cannot be passed"},
      {"struct S { int a[1 << 30]; };", "2 GB"},
      {"struct S { S s; };", "member s"},
      {"struct S { int a; void (*g)(int); };", "function"},
      {"struct S { int a; MORE(b); };", "macro MORE"},
      {"struct S;", "not defined"},
      {"template <class T> struct U {}; template <> struct U<int> {}; typedef U<int> S;",
       "special"},
      {"typedef int &S;", "reference"},
      {"struct S { double a; };", "8 bytes in the prototype, but 4"}};
  (void)device;
  for (int k = 0; k < GA_COUNT(cases); k++) {
    GA_LOCAL_ARENA ga_arena arena = {0};
    const char *text = NULL;
    ga_prototype prototype;
    GA_TRY(ga_arena_printf(&arena, &text, "%s __global__ void f(S s);", cases[k][0]));
    if (read_kernel(&arena, text, 4, &prototype) != GA_INVALID ||
        !strstr(ga_error_message(), cases[k][1]))
      return ga_fail(GA_INVALID, "%s: %s", text, ga_error_message());
  }
  return GA_OK;
}

TEST(prototypes_bound_their_work) {
  GA_LOCAL_ARENA ga_arena arena = {0};
  GA_LOCAL_TEXT ga_text nested = {0};
  GA_LOCAL_TEXT ga_text doubling = {0};
  ga_prototype prototype;
  (void)device;
  for (int k = 0; k < 10000; k++)
    ga_text_printf(&nested, "struct S { ");
  EXPECT(read_kernel(&arena, nested.data, 4, &prototype) == GA_TOO_LARGE);
  for (int k = 0; k < 60; k++)
    ga_text_printf(&doubling, "#define M%d M%d M%d\n", k, k + 1, k + 1);
  ga_text_printf(&doubling, "M0");
  EXPECT(read_kernel(&arena, doubling.data, 4, &prototype) == GA_TOO_LARGE);
  GA_LOCAL_TEXT ga_text reopened = {0};
  ga_text_printf(&reopened, "namespace n { __global__ void f(int k); }");
  for (int k = 0; k < 2 * 60; k++)
    ga_text_printf(&reopened, k < 60 ? "namespace m {} namespace m { " : "} ");
  GA_TRY(read_kernel(&arena, reopened.data, 4, &prototype));
  GA_TRY(expect_description(&prototype, "in int32 scalar"));
  GA_LOCAL_TEXT ga_text templates = {0};
  for (int k = 1; k <= 16; k++)
    ga_text_printf(&templates, "template <int N> struct T%d { T%d<N> a; T%d<N> b; };", k, k - 1,
                   k - 1);
  ga_text_printf(&templates, "T16<0> x;");
  EXPECT(read_kernel(&arena, templates.data, 4, &prototype) == GA_TOO_LARGE);
  EXPECT(strstr(ga_error_message(), "too many declarations"));
  GA_LOCAL_TEXT ga_text unbalanced = {0};
  for (int k = 0; k < 30; k++)
    ga_text_printf(&unbalanced, "a<struct : S { ) ; ");
  EXPECT(read_kernel(&arena, unbalanced.data, 4, &prototype) == GA_INVALID);
  return GA_OK;
}

static ga_status read_fixture(const char *name, path *place, ga_text *text) {
  const char *tests = getenv("GPUARRAY_TEST_DIR");
  *place = path_in(tests ? tests : "test", name);
  int file = open(place->text, O_RDONLY);
  EXPECT(file >= 0);
  bool is_read = ga_text_read(text, file);
  close(file);
  EXPECT(is_read);
  return GA_OK;
}

static ga_status build(const ga_user_code *code, ga_user_program *program) {
  GA_LOCAL_TEXT ga_text image = {0};
  free_program(program);
  *program = (ga_user_program){0};
  return ga_build_user_program(&gpu, code, program, &image);
}

TEST(prototypes_of_a_typical_file) {
  static const char *const cases[][2] = {
      {"fill_short", "inout int16 vector, in int16 scalar"},
      {"fill_b", "inout logical vector, in logical scalar"},
      {"doubled", "inout double vector, in double vector, in uint64 scalar"},
      {"advance<float,2>", "inout single vector, in single scalar"},
      {"advanceIh", "inout uint8 vector, in uint8 scalar"},
      {"turn", "inout double complex vector, in single complex vector, in double complex scalar"},
      {"limits", "inout uint64 vector, in int64 scalar, in uint32 scalar, in int8 scalar"},
      {"_Z10overloadedPd", "inout double vector"},
      {"lengths", "inout single vector, in single vector, in int32 vector"}};
  (void)device;
  path place;
  GA_LOCAL_TEXT ga_text source = {0};
  GA_TRY(read_fixture("user_kernels/cuda/typical.cu", &place, &source));
  ga_user_code code = {.source = source.data, .path = place.text, .option_count = 1};
  code.options = (const char *[]){"-DUSE_DOUBLE"};
  __attribute__((cleanup(ga_compiled_free))) ga_compiled compiled = {0};
  GA_TRY(ga_cuda_compile_user_code(&gpu, &code, NULL, &compiled));
  code.ptx = compiled.ptx.data;
  EXPECT(ga_is_ptx(code.ptx) && !ga_is_ptx(code.source));

  LOCAL_PROGRAM program = {0};
  for (int k = 0; k < GA_COUNT(cases); k++) {
    code.entry = cases[k][0];
    GA_TRY(build(&code, &program));
    GA_TRY(expect_description(&program.prototype, cases[k][1]));
  }
  EXPECT(strcmp(program.prototype.parameters[1].name, "points") == 0);
  const ga_ptx_symbol *variable = NULL;
  const ga_c_type *type = NULL;
  GA_TRY(ga_ptx_choose_variable(&program.ptx, "phase", &variable));
  GA_TRY(ga_type_of_variable(variable, program.source, &type));
  EXPECT(type && type->count == 2 && type->element->number == GA_SINGLE);

  code.entry = NULL;
  EXPECT_REFUSAL(build(&code, &program), "waves::turn, or _ZN5waves4turn");
  code.entry = "advance";
  EXPECT_REFUSAL(build(&code, &program), "more than one kernel");
  code.entry = "not_this_one";
  EXPECT_REFUSAL(build(&code, &program), "no kernel is called");
  code = (ga_user_code){.ptx = code.ptx, .entry = "doubled"};
  EXPECT_REFUSAL(build(&code, &program), "give its .cu file");
  code.prototype = "double *, double *";
  EXPECT_REFUSAL(build(&code, &program), "has 2 parameters, but the compiled doubled has 3");
  code.prototype = "double *, double *, int";
  EXPECT_REFUSAL(build(&code, &program), "parameter 3 has 4 bytes");
  return GA_OK;
}

TEST(prototypes_compile_beside_their_headers) {
  (void)device;
  LOCAL_FOLDER(folder);
  LOCAL_PROGRAM program = {0};
  GA_LOCAL_TEXT ga_text header = {0};
  ga_text_printf(&header, "\xEF\xBB\xBF#pragma once\r\nstruct M { short *cells; };\r\n");
  EXPECT(write_file(path_in(folder.text, "matrix.h").text, &header));
  path place = path_in(folder.text, "my kernel.cu");
  ga_user_code code = {.path = place.text, .entry = "f<int>"};
  code.source = "\xEF\xBB\xBF#include \"matrix.h\"\r\n#include \"mex.h\"\r\n"
                "template <class T> __global__ void f(M m, T x, mwSize n) { *m.cells = x; }\r\n";
  GA_TRY(build(&code, &program));
  GA_TRY(
      expect_description(&program.prototype, "inout M scalar, in int32 scalar, in uint64 scalar"));
  code.source = "#include <math.h>\r\n\r\n__global__ void f() { mistake(); }";
  EXPECT_REFUSAL(build(&code, &program), "my kernel.cu(3): error");
  return GA_OK;
}

TEST(prototypes_compile_with_the_toolkit_s_headers) {
  (void)device;
  LOCAL_PROGRAM program = {0};
  ga_user_code code = {.source = "#include <cuComplex.h>\n#include <cuda/std/version>\n"
                                 "__global__ void f() {}"};
  if (build(&code, &program) != GA_OK)
    return ga_fail(GA_NO_DEVICE, "NVRTC or the toolkit's headers are missing");
  code.source = "#include <stdint.h>\n#include <limits>\n#include <cublas_v2.h>\n"
                "#include <thrust/complex.h>\n"
                "__global__ void f(thrust::complex<double> *z, cuComplex w) {\n"
                "  *z = thrust::exp(*z) * (cuCabsf(w) + std::numeric_limits<double>::min()); }";
  GA_TRY(build(&code, &program));
  return expect_description(&program.prototype,
                            "inout double complex vector, in single complex scalar");
}

static void assert_layout(ga_text *text, const char *name, const ga_c_type *type) {
  ga_text_printf(text, "static_assert(sizeof(%s) == %d && alignof(%s) == %d, \"\");\n", name,
                 (int)type->size, name, (int)type->alignment);
  for (const ga_c_member *member = type->members; member; member = member->next)
    ga_text_printf(text, "static_assert(offsetof(%s, %s) == %d && sizeof(%s::%s) == %d, \"\");\n",
                   name, member->name, (int)member->offset, name, member->name,
                   (int)member->type->size);
}

TEST(prototypes_lay_structs_out_as_the_compiler_does) {
  (void)device;
  path place;
  GA_LOCAL_TEXT ga_text source = {0};
  LOCAL_PROGRAM program = {0};
  GA_TRY(read_fixture("user_kernels/cuda/layouts.cu", &place, &source));
  GA_TRY(build(&(ga_user_code){.source = source.data}, &program));
  EXPECT(program.prototype.count == 9 && program.prototype.parameters[5].type->count == 5);
  for (int k = 0; k < program.prototype.count; k++)
    assert_layout(&source, program.prototype.parameters[k].type->name,
                  program.prototype.parameters[k].type);
  GA_TRY(build(&(ga_user_code){.source = source.data}, &program));
  ga_text_printf(&source, "static_assert(offsetof(Packed, second) == 4, \"\");");
  EXPECT_REFUSAL(build(&(ga_user_code){.source = source.data}, &program), "static assertion");
  return GA_OK;
}

static const ga_shape scalar = {2, {1, 1}};
static const ga_shape row = {2, {1, 6}};

#define NUMBERS(of_shape, ...)                                                                     \
  ((ga_argument){GA_HOST_NUMBERS, of_shape, GA_DOUBLE, .data = (const double[]){__VA_ARGS__}})

static ga_status pack_as(ga_device *device, const char *declaration, ga_argument *argument,
                         void *bytes) {
  GA_LOCAL_ARENA ga_arena arena = {0};
  ga_prototype prototype;
  GA_TRY(ga_parse_prototype(&arena, NULL, declaration, &prototype));
  return ga_pack_argument(device, prototype.parameters, 0, argument, bytes);
}

TEST(prototypes_convert_and_check_numbers) {
  int32_t whole = 0;
  float part = 0;
  GA_TRY(pack_as(device, "int", &NUMBERS(&scalar, -7), &whole));
  GA_TRY(pack_as(device, "float", &NUMBERS(&scalar, 0.1), &part));
  EXPECT(whole == -7 && part == 0.1F);
  EXPECT_REFUSAL(pack_as(device, "int n", &NUMBERS(&scalar, 2.5), &whole),
                 "argument 1 (n) has the value 2.5");
  EXPECT_REFUSAL(pack_as(device, "unsigned", &NUMBERS(&scalar, -1), &whole), "uint32, cannot hold");
  EXPECT_REFUSAL(pack_as(device, "int", &NUMBERS(&row, 1, 2, 3, 4, 5, 6), &whole), "not 1x6");
  EXPECT_REFUSAL(pack_as(device, "int", &(ga_argument){.data = "cell"}, &whole), "of class cell");
  EXPECT_REFUSAL(pack_as(device, "cudaTextureObject_t", &NUMBERS(&scalar, 1), &whole),
                 "gpuTexture");
  return GA_OK;
}

TEST(prototypes_copy_what_a_kernel_may_write) {
  GA_LOCAL ga_array *array = NULL;
  GA_LOCAL ga_array *slice = NULL;
  GA_TRY(sample_array(device, GA_SINGLE, &row, &array));
  GA_TRY(ga_evaluate(array));
  ga_subscript tail = range(1, 1, 4);
  GA_TRY(ga_index(array, 1, &tail, &slice));
  const struct {
    const char *declaration;
    ga_array *given;
    bool is_copied, is_result;
  } cases[] = {{"const float *", array, false, false},
               {"float *", array, true, true},
               {"const float2 *", array, true, false},
               {"const float4 *", slice, true, false}};
  for (int k = 0; k < GA_COUNT(cases); k++) {
    void *address = NULL;
    ga_array *given = cases[k].given;
    ga_argument argument = {GA_DEVICE_NUMBERS, ga_shape_of(given), .array = given};
    ga_status status = pack_as(device, cases[k].declaration, &argument, &address);
    GA_LOCAL ga_array *passed = argument.pointed_to;
    GA_TRY(status);
    EXPECT(address == ga_node_data(passed) && (uintptr_t)address % 16 == 0);
    EXPECT((address != ga_node_data(given)) == cases[k].is_copied);
    EXPECT(argument.is_result == cases[k].is_result);
    float values[12];
    GA_TRY(ga_download(passed, values));
    EXPECT(values[ga_is_complex(passed) ? 6 : 3] == sample(given == slice ? 4 : 3));
  }
  void *address = NULL;
  ga_argument argument = {GA_DEVICE_NUMBERS, &row, .array = array};
  EXPECT_REFUSAL(pack_as(device, "double *", &argument, &address), "of double, not of single");
  EXPECT_REFUSAL(pack_as(device, "float4 *", &argument, &address), "multiple of 4");
  return GA_OK;
}

TEST(prototypes_match_fields_by_name) {
  struct {
    char tag;
    double weight;
    short counts[6];
  } packed = {0};
  ga_argument fields[] = {NUMBERS(&row, 1, 2, 3, 4, 5, 6), NUMBERS(&scalar, 9),
                          NUMBERS(&scalar, 0.5)};
  ga_argument value = {GA_STRUCTS, &scalar, .field_count = 3, .fields = fields};
  value.field_names = (const char *[]){"counts", "tag", "weight"};
  GA_TRY(pack_as(device, "struct S { char tag; double weight; short counts[2][3]; }; S", &value,
                 &packed));
  EXPECT(packed.tag == 9 && packed.weight == 0.5 && packed.counts[5] == 6);
  EXPECT_REFUSAL(pack_as(device, "struct S { char tag, size; }; S", &value, &packed),
                 "lacks the field size");
  EXPECT_REFUSAL(pack_as(device, "struct S { char tag, weight; }; S", &value, &packed),
                 "has a field counts");
  EXPECT_REFUSAL(pack_as(device, "struct S { char tag, counts[5], weight; }; S s", &value, &packed),
                 "argument 1 (s), field counts, must have 5 elements");
  return GA_OK;
}

TEST(prototypes_that_are_const_must_not_be_written_through) {
  static const struct {
    const char *body;
    bool writes;
  } cases[] = {{"((float *)in)[threadIdx.x] = 1;", true},
               {"for (int k = 0; k < n; k++) const_cast<float *>(in)[k * n] += out[k];", true},
               {"if (n > 3) atomicAdd((float *)in + n, 1);", true},
               {"for (int k = 0; k < n; k++) out[k] = in[k] + in[k + n];", false},
               {"out[(in + n) - in + ((size_t)in & 3)] = *in;", false},
               {"*(float *)(in + (out - in)) = 1;", false}};
  (void)device;
  LOCAL_PROGRAM program = {0};
  for (int k = 0; k < GA_COUNT(cases); k++) {
    GA_LOCAL_TEXT ga_text source = {0};
    ga_text_printf(&source, "__global__ void f(float *out, const float *in, int n) { %s }",
                   cases[k].body);
    ga_status status = build(&(ga_user_code){.source = source.data}, &program);
    if (cases[k].writes && status != GA_NO_DEVICE)
      EXPECT_REFUSAL(status, "writes through its parameter 2");
    else
      GA_TRY(status);
  }
  return GA_OK;
}

TEST(prototypes_beside_what_cuda_has_removed) {
  (void)device;
  path header;
  GA_LOCAL_TEXT ga_text text = {0};
  GA_LOCAL_TEXT ga_text option = {0};
  GA_TRY(read_fixture("../src/include/old_cuda/removed.h", &header, &text));
  ga_text_printf(&option, "--pre-include=%s", header.text);
  ga_user_code code = {
      .source = "#include <cuda_fp16.h>\n#include <thrust/complex.h>\n"
                "texture<float, 2, cudaReadModeElementType> t;"
                "__global__ void f(float *x) { *x = __shfl_xor(tex2D(t, 1, 2), 1) + __any(1); }",
      .option_count = 1,
      .options = (const char *[]){option.data, "-DGA_TEXTURE_REFERENCES"}};
  LOCAL_PROGRAM program = {0};
  ga_status status = build(&code, &program);
  GA_TRY(status == GA_INVALID ? GA_OK : status);
  EXPECT_REFUSAL(status, "texture is not a template");
  code.option_count = 2;
  GA_TRY(build(&code, &program));
  return expect_description(&program.prototype, "inout single vector");
}
