#include "vulkan/gpu/spirv.h"

#define FROM(word) (~0u << (word))
#define ONLY(word) (1u << (word))

/* A bit for each word that is not an id. Past the 32nd, the last two bits repeat. */
static uint32_t literal_words(SpvOp opcode) {
    switch (opcode) {
    case SpvOpCapability:
    case SpvOpExtension:
    case SpvOpMemoryModel:
    case SpvOpEntryPoint:
    case SpvOpSource:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed: return FROM(1);
    case SpvOpExtInstImport:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpTypeForwardPointer:
    case SpvOpSelectionMerge: return FROM(2);
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeImage:
    case SpvOpConstant:
    case SpvOpStore:
    case SpvOpCopyMemory:
    case SpvOpLoopMerge: return FROM(3);
    case SpvOpLoad:
    case SpvOpCompositeExtract:
    case SpvOpBranchConditional: return FROM(4);
    case SpvOpVectorShuffle:
    case SpvOpCompositeInsert: return FROM(5);
    case SpvOpTypePointer: return ONLY(2);
    case SpvOpVariable:
    case SpvOpFunction: return ONLY(3);
    case SpvOpExtInst: return ONLY(4);
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageFetch: return ONLY(5);
    case SpvOpSwitch: return 0xAAAAAAAAu & FROM(3);
    default: return 0;
    }
}

bool spirv_is_id(SpvOp opcode, uint32_t word) {
    return word > 0 && !(literal_words(opcode) >> (word < 32 ? word : 30 + word % 2) & 1);
}

/* The fewest words of the instructions whose operands linking reads. */
static uint32_t least_length(SpvOp opcode) {
    if (opcode == SpvOpAccessChain) return 5;
    if (opcode == SpvOpVariable || opcode == SpvOpConstant) return 4;
    if (opcode == SpvOpDecorate || opcode == SpvOpEntryPoint || opcode == SpvOpStore) return 3;
    return spirv_is_unique_type(opcode) ? 2 : 1;
}

bool spirv_is_well_formed(spirv_module module) {
    enum { MOST_IDS = 1 << 20 };
    if (module.count < SPIRV_HEADER_WORDS || module.words[0] != SpvMagicNumber ||
        module.words[SPIRV_BOUND_WORD] > MOST_IDS)
        return false;
    FOR_EACH_INSTRUCTION(at, module) {
        SpvOp opcode = spirv_opcode(at);
        if (spirv_length(at) < least_length(opcode) ||
            spirv_length(at) > (size_t)(module.words + module.count - at))
            return false;
        for (uint32_t word = 1; word < spirv_length(at); word++) {
            bool is_id = spirv_is_id(opcode, word) || (opcode == SpvOpEntryPoint && word == 2);
            if (is_id && at[word] >= module.words[SPIRV_BOUND_WORD]) return false;
        }
    }
    return true;
}

spirv_section spirv_section_of(SpvOp opcode, spirv_section before) {
    if (before == SPIRV_FUNCTIONS) return before;
    switch (opcode) {
    case SpvOpCapability: return SPIRV_CAPABILITIES;
    case SpvOpExtension: return SPIRV_EXTENSIONS;
    case SpvOpExtInstImport: return SPIRV_IMPORTS;
    case SpvOpMemoryModel: return SPIRV_MEMORY_MODEL;
    case SpvOpEntryPoint: return SPIRV_ENTRY_POINT;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: return SPIRV_EXECUTION_MODES;
    case SpvOpSource:
    case SpvOpSourceExtension:
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpModuleProcessed: return SPIRV_DEBUG;
    case SpvOpDecorate:
    case SpvOpMemberDecorate: return SPIRV_DECORATIONS;
    case SpvOpFunction: return SPIRV_FUNCTIONS;
    default: return SPIRV_DECLARATIONS;
    }
}

bool spirv_is_unique_type(SpvOp opcode) {
    return (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeSampledImage) ||
           opcode == SpvOpTypeFunction;
}
