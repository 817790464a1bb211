/* Reading environment variables. */
#include "base/settings.h"
#include "harness.h"
#include "scratch.h"

TEST(settings_read_sizes_with_their_units) {
  static const struct {
    const char *text;
    double bytes; /* Negative if it is refused. */
  } cases[] = {{"3", 3000},
               {"1G", 1 << 30},
               {" 2Mi\r", 2 << 20},
               {"1.5 kB", 1536},
               {"1KiB", 1024},
               {"'7b'", 7},
               {"1e2", 1e5},
               {"\xEF\xBB\xBF"
                "0",
                0},
               {" \r\n", 42},
               {"-1", -1},
               {"1,5G", -1},
               {"5%", -1},
               {"1 G of it", -1},
               {"G", -1},
               {"\"", -1}};
  (void)device;
  for (int k = 0; k < GA_COUNT(cases); k++) {
    LOCAL_VARIABLE(SOME_SIZE, cases[k].text);
    double bytes = 42;
    ga_status status = ga_setting_size("SOME_SIZE", (ga_size_rule){.unit = 1000}, &bytes);
    EXPECT(cases[k].bytes < 0 ? status != GA_OK && strstr(ga_error_message(), "SOME_SIZE")
                              : status == GA_OK && bytes == cases[k].bytes);
  }
  return GA_OK;
}

TEST(settings_take_a_file_s_path_as_one_word) {
  (void)device;
  LOCAL_FOLDER(folder);
  path program = path_in(folder.text, "my cc");
  GA_LOCAL_TEXT ga_text words = {0};
  EXPECT(write_file(program.text, &words));
  LOCAL_VARIABLE(SOME_COMMAND, program.text);
  GA_TRY(ga_setting_command("SOME_COMMAND", &words));
  EXPECT(words.length == strlen(program.text) + 1 && strcmp(words.data, program.text) == 0);
  return GA_OK;
}
