/* Sparse conditional constant propagation (Wegman and Zadeck, 1991), for the few operations that
 * test features. Only branches are rewritten. */
#include "vulkan/gpu/specializer.h"

#include <diorama/memory.h>

#define EVERY_TARGET UINT32_MAX

typedef struct known_value {
    bool is_constant;
    uint32_t bits;
} known_value;

typedef struct id_facts {
    known_value value;
    uint32_t spec_id; /* plus one */
    bool is_type, is_named_by_live_code, is_dropped;

    /* Of a block. */
    const uint32_t *label;
    bool is_live;
    uint32_t taken;           /* the one target that it can branch to, or EVERY_TARGET */
    bool is_merge;            /* of a construct that stays */
    uint32_t loop_header;     /* if it is the continue target of one */
    uint32_t continue_target; /* if it is a loop's header */
} id_facts;

typedef struct specializer {
    spirv_module module;
    id_facts *ids;
    uint32_t block; /* the one at hand; zero outside blocks */
    bool has_changed;
    word_array *out; /* with room for all of the module */
} specializer;

static known_value constant(uint32_t bits) {
    return (known_value){true, bits};
}

static bool is_known_to_be(known_value value, uint32_t bits) {
    return value.is_constant && value.bits == bits;
}

static known_value fold_binary(SpvOp opcode, known_value a, known_value b) {
    bool is_and = opcode == SpvOpLogicalAnd || opcode == SpvOpBitwiseAnd;
    if (is_and && (is_known_to_be(a, 0) || is_known_to_be(b, 0))) return constant(0);
    if (opcode == SpvOpLogicalOr && (is_known_to_be(a, true) || is_known_to_be(b, true)))
        return constant(true);
    if (!a.is_constant || !b.is_constant) return (known_value){0};
    if (opcode == SpvOpIEqual) return constant(a.bits == b.bits);
    if (opcode == SpvOpINotEqual) return constant(a.bits != b.bits);
    return constant(is_and ? a.bits & b.bits : a.bits | b.bits);
}

static known_value fold(const id_facts *ids, SpvOp opcode, const uint32_t *operands) {
    known_value first;
    switch (opcode) {
    case SpvOpCopyObject: return ids[operands[0]].value;
    case SpvOpLogicalNot:
        first = ids[operands[0]].value;
        return first.is_constant ? constant(!first.bits) : first;
    case SpvOpSelect:
        first = ids[operands[0]].value;
        return first.is_constant ? ids[operands[first.bits ? 1 : 2]].value : first;
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr:
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpIEqual:
    case SpvOpINotEqual: return fold_binary(opcode, ids[operands[0]].value, ids[operands[1]].value);
    default: return (known_value){0};
    }
}

static void read_declarations(specializer *self, const uint32_t *values, size_t count) {
    id_facts *ids = self->ids;
    FOR_EACH_INSTRUCTION(at, self->module) {
        SpvOp opcode = spirv_opcode(at);
        if (opcode == SpvOpDecorate && at[2] == SpvDecorationSpecId && at[3] < count)
            ids[at[1]].spec_id = at[3] + 1;
        if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction) ids[at[1]].is_type = true;
        if (opcode == SpvOpConstantTrue || opcode == SpvOpConstantFalse)
            ids[at[2]].value = constant(opcode == SpvOpConstantTrue);
        if (opcode == SpvOpConstant && spirv_length(at) == 4) ids[at[2]].value = constant(at[3]);
        if (opcode == SpvOpSpecConstant && ids[at[2]].spec_id > 0)
            ids[at[2]].value = constant(values[ids[at[2]].spec_id - 1]);
        if (opcode == SpvOpSpecConstantOp) ids[at[2]].value = fold(ids, (SpvOp)at[3], at + 4);
        if (opcode == SpvOpLabel) ids[at[1]].label = at;
        if (opcode == SpvOpFunction) ids[(at + spirv_length(at))[1]].is_live = true;
    }
}

static void follow_blocks(specializer *self, const uint32_t *at) {
    if (spirv_opcode(at) == SpvOpLabel) self->block = at[1];
    if (spirv_opcode(at) == SpvOpFunctionEnd) self->block = 0;
}

static bool is_in_dead_block(const specializer *self) {
    return self->block != 0 && !self->ids[self->block].is_live;
}

/* Only an instruction with a result starts with a type. */
static bool has_result(const specializer *self, const uint32_t *at) {
    return spirv_length(at) > 2 && self->ids[at[1]].is_type;
}

static bool is_entered_from(const specializer *self, uint32_t parent) {
    uint32_t taken = self->ids[parent].taken;
    return taken == EVERY_TARGET || taken == self->block;
}

static known_value fold_phi(const specializer *self, const uint32_t *at) {
    known_value agreed = {0};
    for (uint32_t word = 3; word < spirv_length(at); word += 2) {
        if (!is_entered_from(self, at[word + 1])) continue;
        known_value each = self->ids[at[word]].value;
        if (!each.is_constant || (agreed.is_constant && agreed.bits != each.bits))
            return (known_value){0};
        agreed = each;
    }
    return agreed;
}

/* A loop must keep its back edge. */
static uint32_t target_taken(const specializer *self, const uint32_t *branch) {
    const id_facts *ids = self->ids;
    if (spirv_opcode(branch) != SpvOpBranchConditional || !ids[branch[1]].value.is_constant ||
        ids[branch[2]].label < branch || ids[branch[3]].label < branch)
        return EVERY_TARGET;
    return branch[ids[branch[1]].value.bits ? 2 : 3];
}

/* A switch's selector has 32 bits, so its default and its cases' targets are every second word. */
static void follow_branch(specializer *self, const uint32_t *at) {
    SpvOp opcode = spirv_opcode(at);
    uint32_t taken = target_taken(self, at);
    self->has_changed |= self->ids[self->block].taken != taken;
    self->ids[self->block].taken = taken;
    uint32_t end = opcode == SpvOpBranchConditional ? 4 : spirv_length(at); /* weights may follow */
    for (uint32_t word = opcode == SpvOpBranch ? 1 : 2; word < end;
         word += opcode == SpvOpSwitch ? 2 : 1)
        self->ids[at[word]].is_live |= taken == EVERY_TARGET || taken == at[word];
}

/* Each pass can only make more blocks live and fewer values constant. */
static void propagate(specializer *self) {
    FOR_EACH_INSTRUCTION(at, self->module) {
        SpvOp opcode = spirv_opcode(at);
        follow_blocks(self, at);
        if (is_in_dead_block(self) || self->block == 0) continue;
        if (opcode >= SpvOpBranch && opcode <= SpvOpSwitch) follow_branch(self, at);
        if (!has_result(self, at)) continue;
        known_value *value = &self->ids[at[2]].value, found = opcode == SpvOpPhi
                                                                  ? fold_phi(self, at)
                                                                  : fold(self->ids, opcode, at + 3);
        self->has_changed |= found.is_constant != value->is_constant;
        *value = found;
    }
}

static bool is_folded_selection(const specializer *self, const uint32_t *at) {
    return spirv_opcode(at) == SpvOpSelectionMerge && self->ids[self->block].taken != EVERY_TARGET;
}

/* A literal may pass for an id here, which at worst keeps a variable. */
static void note_live_instruction(specializer *self, const uint32_t *at) {
    SpvOp opcode = spirv_opcode(at);
    for (uint32_t word = 1; word < spirv_length(at); word++)
        if (at[word] < self->module.words[SPIRV_BOUND_WORD])
            self->ids[at[word]].is_named_by_live_code = true;
    if (opcode == SpvOpLoopMerge) {
        self->ids[at[2]].loop_header = self->block;
        self->ids[self->block].continue_target = at[2];
    }
    if (opcode == SpvOpLoopMerge ||
        (opcode == SpvOpSelectionMerge && !is_folded_selection(self, at)))
        self->ids[at[1]].is_merge = true;
}

/* Drivers set shared memory aside even if it is never used. */
static void find_dropped_ids(specializer *self) {
    FOR_EACH_INSTRUCTION(at, self->module) {
        follow_blocks(self, at);
        if (!is_in_dead_block(self)) {
            if (self->block != 0) note_live_instruction(self, at);
        } else if (has_result(self, at)) {
            self->ids[at[2]].is_dropped = true;
        }
    }
    FOR_EACH_INSTRUCTION(at, self->module) {
        if (spirv_opcode(at) == SpvOpVariable && at[3] == SpvStorageClassWorkgroup)
            self->ids[at[2]].is_dropped = !self->ids[at[2]].is_named_by_live_code;
    }
}

static void put(specializer *self, const uint32_t *words, size_t count) {
    memcpy(self->out->items + self->out->count, words, count * sizeof *words);
    self->out->count += count;
}

/* `operand` is zero if it has none. */
static void put_short(specializer *self, SpvOp opcode, uint32_t operand) {
    uint32_t length = operand ? 2 : 1;
    put(self, (uint32_t[]){length << SpvWordCountShift | opcode, operand}, length);
}

static void set_length(specializer *self, size_t start) {
    uint32_t *first = &self->out->items[start];
    *first = (uint32_t)(self->out->count - start) << SpvWordCountShift | spirv_opcode(first);
}

/* A construct must have its merge block and continue target even if they are never reached. */
static void put_dead_block(specializer *self) {
    const id_facts *block = &self->ids[self->block];
    if (!block->is_merge && !block->loop_header) return;
    put_short(self, SpvOpLabel, self->block);
    put_short(self, block->loop_header ? SpvOpBranch : SpvOpUnreachable, block->loop_header);
}

/* From a dead continue target, a loop's value may be anything, such as itself. */
static void put_phi(specializer *self, const uint32_t *at) {
    size_t start = self->out->count;
    put(self, at, 3);
    for (uint32_t word = 3; word < spirv_length(at); word += 2)
        if (is_entered_from(self, at[word + 1])) put(self, at + word, 2);
    uint32_t last = self->ids[self->block].continue_target;
    if (last && !self->ids[last].is_live) put(self, (uint32_t[]){at[2], last}, 2);
    set_length(self, start);
}

static void put_entry_point(specializer *self, const uint32_t *at) {
    size_t start = self->out->count;
    put(self, at, SPIRV_FIRST_INTERFACE_WORD);
    for (uint32_t word = SPIRV_FIRST_INTERFACE_WORD; word < spirv_length(at); word++)
        if (!self->ids[at[word]].is_dropped) put(self, at + word, 1);
    set_length(self, start);
}

static bool is_left_out(const specializer *self, const uint32_t *at) {
    SpvOp opcode = spirv_opcode(at);
    if (opcode == SpvOpDecorate || opcode == SpvOpName) return self->ids[at[1]].is_dropped;
    return opcode == SpvOpVariable ? self->ids[at[2]].is_dropped : is_folded_selection(self, at);
}

static void put_instruction(specializer *self, const uint32_t *at) {
    SpvOp opcode = spirv_opcode(at);
    follow_blocks(self, at);
    if (is_in_dead_block(self)) {
        if (opcode == SpvOpLabel) put_dead_block(self);
    } else if (opcode == SpvOpPhi) {
        put_phi(self, at);
    } else if (opcode == SpvOpEntryPoint) {
        put_entry_point(self, at);
    } else if (opcode == SpvOpBranchConditional && self->ids[self->block].taken != EVERY_TARGET) {
        put_short(self, SpvOpBranch, self->ids[self->block].taken);
    } else if (!is_left_out(self, at)) {
        put(self, at, spirv_length(at));
    }
}

bool specialize(spirv_module module, const uint32_t *values, size_t count, word_array *out) {
    specializer self = {module, dio_calloc(module.words[SPIRV_BOUND_WORD], sizeof *self.ids),
                        .has_changed = true, .out = out};
    bool has_room = self.ids && ARRAY_RESERVE(out, module.count);
    if (has_room) {
        read_declarations(&self, values, count);
        while (self.has_changed) self.has_changed = false, propagate(&self);
        find_dropped_ids(&self);
        put(&self, module.words, SPIRV_HEADER_WORDS);
        FOR_EACH_INSTRUCTION(at, module) put_instruction(&self, at);
    }
    dio_free(self.ids);
    return has_room;
}
