/* Any text as a source file, as PTX and as a prototype. */
#include "declarations/prototype.h"

#include "base/util.h"

static void check_layout(const ga_c_type *type) {
  int64_t end = 0;
  for (const ga_c_member *member = type->members; member && type->kind == GA_C_STRUCT;
       member = member->next) {
    if (member->offset < end || member->offset + member->type->size > type->size)
      abort();
    end = member->offset + member->type->size;
  }
}

static void check_prototype(ga_status status, const ga_prototype *prototype) {
  for (int k = 0; status == GA_OK && k < prototype->count; k++) {
    const ga_c_type *type = prototype->parameters[k].type;
    int64_t count = 0;
    check_layout(ga_c_flatten(type->kind == GA_C_POINTER ? type->element : type, &count));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  GA_LOCAL_ARENA ga_arena arena = {0};
  GA_LOCAL_MEMORY char *text = strndup((const char *)data, size);
  ga_scope *source = NULL;
  ga_prototype prototype;
  if (!text || ga_read_source(&arena, &(ga_source_unit){.text = text}, &source) != GA_OK)
    return 0;
  const char *last_line = strrchr(text, '\n');
  check_prototype(ga_parse_prototype(&arena, source, last_line ? last_line : text, &prototype),
                  &prototype);
  const int64_t sizes[] = {8};
  ga_ptx_symbol kernel = {.symbol = "f", .name = "f", .size_count = 1, .sizes = sizes};
  check_prototype(ga_prototype_of(&arena, &kernel, source, NULL, &prototype), &prototype);
  kernel.parameters = "S*";
  check_prototype(ga_prototype_of(&arena, &kernel, source, NULL, &prototype), &prototype);

  /* Mangled names would test the C++ library's demangler instead. */
  ga_ptx ptx;
  const ga_ptx_symbol *chosen = NULL;
  if (!ga_is_ptx(text) || strstr(text, "_Z") || ga_read_ptx(&arena, text, &ptx) != GA_OK)
    return 0;
  if (ga_ptx_choose_kernel(&ptx, NULL, &chosen) == GA_OK)
    check_prototype(ga_prototype_of(&arena, chosen, source, "int *", &prototype), &prototype);
  return 0;
}
