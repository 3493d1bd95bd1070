#include "vulkan/gpu/linker.h"

#include "vulkan/shaders/interface/hooks.h"

#include <diorama/memory.h>

/* What is known of an id of the module at hand. */
typedef struct id_facts {
    uint32_t linked;   /* its id in the output */
    uint32_t constant; /* its value, if it is one */
    uint32_t call;     /* 1 + the stage, if it points at a hook_call_ */
} id_facts;

typedef struct module_reader {
    spirv_module module;
    bool is_host;
    id_facts *ids;
    uint32_t hook_block, main;
} module_reader;

typedef struct linker {
    word_array sections[SPIRV_SECTIONS];
    word_array unique_types; /* where each lies among the declarations */
    word_array globals;      /* the variables that the entry point must list besides its own */
    word_array cases[STAGE_COUNT]; /* a tag and a function for each program */
    uint32_t bound;
    uint32_t called_stages;
    uint32_t void_type, uint_type, word_pointer, hook_words, dispatchers[STAGE_COUNT];
    bool failed;
} linker;

static void put(linker *self, word_array *to, uint32_t word) {
    self->failed |= !ARRAY_PUSH(to, word);
}

static void emit_words(linker *self, spirv_section section, SpvOp opcode, const uint32_t *operands,
                       size_t count) {
    put(self, &self->sections[section], (uint32_t)(count + 1) << SpvWordCountShift | opcode);
    for (size_t i = 0; i < count; i++) put(self, &self->sections[section], operands[i]);
}

#define EMIT(self, section, opcode, ...)                                                           \
    emit_words(self, section, opcode, (uint32_t[]){__VA_ARGS__},                                   \
               COUNT_OF(((uint32_t[]){__VA_ARGS__})))

/* The type that was declared last, from `start`, is taken back if there is one like it. Returns the
 * id of whichever stays. */
static uint32_t keep_unique(linker *self, size_t start) {
    word_array *all = &self->sections[SPIRV_DECLARATIONS];
    if (self->failed) return 0;
    const uint32_t *made = all->items + start;
    for (size_t i = 0; i < self->unique_types.count; i++) {
        const uint32_t *other = all->items + self->unique_types.items[i];
        if (*other != *made ||
            !same_bytes(other + 2, made + 2, (spirv_length(made) - 2) * sizeof *made))
            continue;
        all->count = start;
        return other[1];
    }
    put(self, &self->unique_types, (uint32_t)start);
    return made[1];
}

static uint32_t unique_type(linker *self, SpvOp opcode, uint32_t first, uint32_t second,
                            size_t count) {
    size_t start = self->sections[SPIRV_DECLARATIONS].count;
    emit_words(self, SPIRV_DECLARATIONS, opcode, (uint32_t[]){self->bound++, first, second},
               count + 1);
    return keep_unique(self, start);
}

static void declare_hook_words(linker *self) {
    self->void_type = unique_type(self, SpvOpTypeVoid, 0, 0, 0);
    self->uint_type = unique_type(self, SpvOpTypeInt, 32, false, 2);
    uint32_t word = unique_type(self, SpvOpTypeVector, self->uint_type, 4, 2);
    uint32_t count = self->bound++, array = self->bound++, pointer = self->bound++;
    EMIT(self, SPIRV_DECLARATIONS, SpvOpConstant, self->uint_type, count, HOOK_WORDS);
    EMIT(self, SPIRV_DECLARATIONS, SpvOpTypeArray, array, word, count);
    EMIT(self, SPIRV_DECLARATIONS, SpvOpTypePointer, pointer, SpvStorageClassPrivate, array);
    EMIT(self, SPIRV_DECLARATIONS, SpvOpTypePointer, self->word_pointer, SpvStorageClassPrivate,
         word);
    EMIT(self, SPIRV_DECLARATIONS, SpvOpVariable, pointer, self->hook_words,
         SpvStorageClassPrivate);
}

/* The host keeps its ids, and other modules get new ones. */
static bool open_module(linker *self, spirv_module module, bool is_host, module_reader *out) {
    uint32_t bound = module.words[SPIRV_BOUND_WORD], first = is_host ? 0 : self->bound;
    *out = (module_reader){module, is_host, dio_calloc(bound + 1, sizeof *out->ids)};
    if (!out->ids) return false;
    self->bound = first + bound;
    for (uint32_t id = 0; id < bound; id++) out->ids[id].linked = first + id;
    FOR_EACH_INSTRUCTION(at, module) {
        SpvOp opcode = spirv_opcode(at);
        if (opcode == SpvOpEntryPoint) out->main = at[2];
        if (opcode == SpvOpConstant) out->ids[at[2]].constant = at[3];
        if (opcode == SpvOpDecorate && at[2] == SpvDecorationBinding && spirv_length(at) > 3 &&
            at[3] == HOOK_BINDING)
            out->hook_block = at[1];
        if (opcode != SpvOpAccessChain || at[3] != out->hook_block) continue;
        uint32_t member = out->ids[at[4]].constant;
        out->ids[at[2]].call = member <= STAGE_COUNT ? member : 0;
        if (out->ids[at[2]].call > 0) self->called_stages |= 1u << (member - 1);
    }
    return true;
}

static void copy(linker *self, module_reader *from, const uint32_t *at, spirv_section section) {
    size_t start = self->sections[section].count;
    for (uint32_t word = 0; word < spirv_length(at); word++) {
        bool is_id = !from->is_host && spirv_is_id(spirv_opcode(at), word);
        put(self, &self->sections[section], is_id ? from->ids[at[word]].linked : at[word]);
    }
    if (section != SPIRV_DECLARATIONS) return;
    if (spirv_is_unique_type(spirv_opcode(at))) from->ids[at[1]].linked = keep_unique(self, start);
    if (!from->is_host && spirv_opcode(at) == SpvOpVariable)
        put(self, &self->globals, from->ids[at[2]].linked);
}

static bool is_left_out(const module_reader *from, const uint32_t *at, spirv_section section) {
    SpvOp opcode = spirv_opcode(at);
    if (section == SPIRV_DEBUG) return true;
    if (!from->is_host && section >= SPIRV_MEMORY_MODEL && section <= SPIRV_EXECUTION_MODES)
        return true;
    if (opcode == SpvOpDecorate)
        return at[1] == from->hook_block || (!from->is_host && at[2] == SpvDecorationBuiltIn);
    if (opcode == SpvOpAccessChain) return from->ids[at[2]].call > 0;
    return opcode == SpvOpVariable && at[2] == from->hook_block;
}

static void take_module(linker *self, module_reader *from) {
    const id_facts *ids = from->ids;
    spirv_section section = SPIRV_CAPABILITIES;
    FOR_EACH_INSTRUCTION(at, from->module) {
        SpvOp opcode = spirv_opcode(at);
        section = spirv_section_of(opcode, section);
        if (is_left_out(from, at, section)) continue;
        if (opcode == SpvOpAccessChain && at[3] == from->hook_block)
            EMIT(self, section, opcode, self->word_pointer, ids[at[2]].linked, self->hook_words,
                 ids[at[spirv_length(at) - 1]].linked);
        else if (opcode == SpvOpStore && ids[at[1]].call > 0)
            EMIT(self, section, SpvOpFunctionCall, self->void_type, self->bound++,
                 self->dispatchers[ids[at[1]].call - 1], ids[at[2]].linked);
        else
            copy(self, from, at, section);
    }
}

static void take_program(linker *self, const library_program *program, int stage) {
    spirv_module module = {shader_module(program->code, stage), program->code->word_counts[stage]};
    module_reader from;
    if (module.count == 0) return;
    if (!open_module(self, module, false, &from)) {
        self->failed = true;
        return;
    }
    take_module(self, &from);
    put(self, &self->cases[stage], program->tag);
    put(self, &self->cases[stage], from.ids[from.main].linked);
    dio_free(from.ids);
}

static void write_dispatcher(linker *self, int stage) {
    const word_array *cases = &self->cases[stage];
    word_array *code = &self->sections[SPIRV_FUNCTIONS];
    uint32_t type = unique_type(self, SpvOpTypeFunction, self->void_type, self->uint_type, 2);
    uint32_t tag = self->bound++, start = self->bound++, end = self->bound++,
             first_case = self->bound;
    self->bound += (uint32_t)cases->count; /* a label and a call for each */
    EMIT(self, SPIRV_FUNCTIONS, SpvOpFunction, self->void_type, self->dispatchers[stage],
         SpvFunctionControlInlineMask, type);
    EMIT(self, SPIRV_FUNCTIONS, SpvOpFunctionParameter, self->uint_type, tag);
    EMIT(self, SPIRV_FUNCTIONS, SpvOpLabel, start);
    EMIT(self, SPIRV_FUNCTIONS, SpvOpSelectionMerge, end, SpvSelectionControlMaskNone);
    put(self, code, (uint32_t)(3 + cases->count) << SpvWordCountShift | SpvOpSwitch);
    put(self, code, tag), put(self, code, end);
    for (uint32_t i = 0; i < cases->count; i += 2)
        put(self, code, cases->items[i]), put(self, code, first_case + i);
    for (uint32_t i = 0; i + 1 < cases->count; i += 2) {
        EMIT(self, SPIRV_FUNCTIONS, SpvOpLabel, first_case + i);
        EMIT(self, SPIRV_FUNCTIONS, SpvOpFunctionCall, self->void_type, first_case + i + 1,
             cases->items[i + 1]);
        EMIT(self, SPIRV_FUNCTIONS, SpvOpBranch, end);
    }
    EMIT(self, SPIRV_FUNCTIONS, SpvOpLabel, end);
    emit_words(self, SPIRV_FUNCTIONS, SpvOpReturn, NULL, 0);
    emit_words(self, SPIRV_FUNCTIONS, SpvOpFunctionEnd, NULL, 0);
}

static void finish_entry_point(linker *self, uint32_t hook_block) {
    word_array *entry = &self->sections[SPIRV_ENTRY_POINT];
    for (size_t i = 0; i < self->globals.count; i++) put(self, entry, self->globals.items[i]);
    for (size_t i = SPIRV_FIRST_INTERFACE_WORD; i < entry->count; i++)
        if (entry->items[i] == hook_block) entry->items[i] = self->hook_words;
    if (entry->count > 0)
        entry->items[0] = (uint32_t)entry->count << SpvWordCountShift | SpvOpEntryPoint;
}

static void link_all(linker *self, module_reader *host, const shader_library *library,
                     uint32_t stages) {
    self->word_pointer = self->bound++, self->hook_words = self->bound++;
    for (int stage = 0; stage < STAGE_COUNT; stage++) self->dispatchers[stage] = self->bound++;
    /* The host's calls name this type before it is looked up, so it is found first. */
    FOR_EACH_INSTRUCTION(at, host->module) {
        if (spirv_opcode(at) == SpvOpTypeVoid) self->void_type = at[1];
    }
    stages &= self->called_stages;
    take_module(self, host);
    declare_hook_words(self);
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        for (size_t i = 0; library && stages >> stage & 1 && i < library->count; i++)
            take_program(self, &library->programs[i], stage);
        write_dispatcher(self, stage);
    }
    finish_entry_point(self, host->hook_block);
}

bool linker_find_stages(spirv_module host, uint32_t *stages) {
    linker self = {0};
    module_reader reader;
    if (!open_module(&self, host, true, &reader)) return false;
    dio_free(reader.ids);
    *stages = self.called_stages;
    return true;
}

bool linker_link(spirv_module host, const shader_library *library, uint32_t stages,
                 word_array *out) {
    linker self = {0};
    module_reader reader;
    if (!open_module(&self, host, true, &reader)) return false;
    link_all(&self, &reader, library, stages);
    for (int i = 0; i < SPIRV_HEADER_WORDS; i++)
        put(&self, out, i == SPIRV_BOUND_WORD ? self.bound : host.words[i]);
    for (word_array *section = self.sections; section < self.sections + SPIRV_SECTIONS; section++) {
        for (size_t i = 0; i < section->count; i++) put(&self, out, section->items[i]);
        dio_free(section->items);
    }
    for (int stage = 0; stage < STAGE_COUNT; stage++) dio_free(self.cases[stage].items);
    dio_free(self.unique_types.items);
    dio_free(self.globals.items);
    dio_free(reader.ids);
    return !self.failed;
}
