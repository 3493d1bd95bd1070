// Ogre-Next as a peer, set up as its manual advises: v2 meshes and items, which the PBS Hlms
// instances by itself, SCENE_STATIC for what never moves, and a worker thread for each core.
#include "peer.h"
#include "props.h"

extern "C" {
#include "support/console.h"
}

#include <Compositor/OgreCompositorManager2.h>
#include <GL/gl.h>
#include <OgreArchiveManager.h>
#include <OgreCamera.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreImage2.h>
#include <OgreItem.h>
#include <OgreLogManager.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSubMesh2.h>
#include <OgreTextureBox.h>
#include <OgreTextureGpuManager.h>
#include <Vao/OgreVaoManager.h>

#include <cmath>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <thread>
#include <unistd.h>
#include <vector>

struct peer {
    Ogre::LogManager logs;
    std::unique_ptr<Ogre::Root> root;
    Ogre::SceneManager *scene = nullptr;
    Ogre::Camera *camera = nullptr;
    Ogre::TextureGpu *target = nullptr;
    prop_set props = {};
    std::vector<Ogre::SceneNode *> moving_nodes;
    std::string device;
};

namespace {

constexpr float fov = static_cast<float>(DIO_PI / 3);

template <typename Work> bool attempt(Work work) {
    try {
        work();
        return true;
    } catch (const std::exception &error) {
        return fail("Ogre-Next: %s", error.what());
    }
}

template <typename Triple> Ogre::Vector3 vector_of(Triple v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

Ogre::ColourValue colour_of(dio_rgb color) {
    return Ogre::ColourValue(color.r, color.g, color.b);
}

// Ogre-Next names each EGL device by its extensions.
void choose_device(Ogre::RenderSystem &system, bool software) {
    for (const Ogre::String &name : system.getConfigOptions().at("Device").possibleValues)
        if ((name.find("EGL_MESA_device_software") != Ogre::String::npos) == software)
            return system.setConfigOption("Device", Ogre::String(name));
    throw std::runtime_error(software ? "EGL has no llvmpipe" : "EGL has no GPU");
}

void start(peer &p, bool software) {
    p.logs.createLog("", true, false, true);
    p.root = std::make_unique<Ogre::Root>("", "", "");
    p.root->loadPlugin(OGRE_FOLDER "/lib/OGRE-Next/RenderSystem_GL3Plus", false, nullptr);
    Ogre::RenderSystem *system = p.root->getAvailableRenderers().at(0);
    system->setConfigOption("Interface", "Headless EGL / PBuffer");
    choose_device(*system, software);
    p.root->setRenderSystem(system);
    p.root->initialise(false);
    p.root->createRenderWindow("unseen", 1, 1, false);
    system->setMetricsRecordingEnabled(true);
    p.device = reinterpret_cast<const char *>(glGetString(GL_RENDERER));
    p.scene = p.root->createSceneManager(Ogre::ST_GENERIC, std::thread::hardware_concurrency());
}

Ogre::Archive *open_templates(const Ogre::String &folder) {
    return Ogre::ArchiveManager::getSingleton().load(OGRE_MEDIA_FOLDER "/" + folder, "FileSystem",
                                                     true);
}

Ogre::Hlms *register_pbs(Ogre::Root &root) {
    Ogre::String main_folder;
    Ogre::StringVector library_folders;
    Ogre::HlmsPbs::getDefaultPaths(main_folder, library_folders);
    Ogre::ArchiveVec libraries;
    for (const Ogre::String &folder : library_folders) libraries.push_back(open_templates(folder));
    auto *pbs = OGRE_NEW Ogre::HlmsPbs(open_templates(main_folder), &libraries);
    pbs->setDebugOutputPath(false, false);
    root.getHlmsManager()->registerHlms(pbs);
    return pbs;
}

Ogre::HlmsDatablock *create_material(Ogre::Hlms &pbs, const dio_material_desc &desc) {
    auto *material = static_cast<Ogre::HlmsPbsDatablock *>(
        pbs.createDatablock("prop", "prop", Ogre::HlmsMacroblock(), Ogre::HlmsBlendblock(), {}));
    material->setWorkflow(Ogre::HlmsPbsDatablock::MetallicWorkflow);
    material->setDiffuse({desc.color.r, desc.color.g, desc.color.b});
    material->setMetalness(desc.metallic);
    material->setRoughness(desc.roughness);
    return material;
}

Ogre::VertexArrayObject *upload(Ogre::VaoManager &buffers, const lod_level &level) {
    const Ogre::VertexElement2Vec layout = {{Ogre::VET_FLOAT3, Ogre::VES_POSITION},
                                            {Ogre::VET_FLOAT3, Ogre::VES_NORMAL}};
    Ogre::VertexBufferPacked *vertices = buffers.createVertexBuffer(
        layout, level.vertex_count, Ogre::BT_IMMUTABLE, level.vertices, false);
    Ogre::IndexBufferPacked *indices =
        buffers.createIndexBuffer(Ogre::IndexBufferPacked::IT_32BIT, level.index_count,
                                  Ogre::BT_IMMUTABLE, level.indices, false);
    return buffers.createVertexArrayObject({vertices}, indices, Ogre::OT_TRIANGLE_LIST);
}

void set_bounds(Ogre::Mesh &mesh, const lod_level &level) {
    Ogre::Aabb box(vector_of(level.vertices->position), Ogre::Vector3::ZERO);
    for (size_t i = 0; i < level.vertex_count; i++)
        box.merge(vector_of(level.vertices[i].position));
    mesh._setBounds(box, false);
    mesh._setBoundingSphereRadius(box.getRadius());
}

// A level takes over at the distance where its error looks small enough. Only Ogre-Next's file
// readers have a way to set those distances.
void set_level_distances(const Ogre::Mesh &mesh, const lod_chain &chain, const peer_desc &desc) {
    const float pixels_per_meter = static_cast<float>(desc.view.height) / (2 * std::tan(fov / 2));
    auto *distances = const_cast<Ogre::FastArray<Ogre::Real> *>(mesh._getLodValueArray());
    for (size_t i = 1; i < chain.level_count; i++)
        distances->push_back(chain.levels[i].error * pixels_per_meter / desc.detail_error);
}

Ogre::MeshPtr create_mesh(Ogre::VaoManager &buffers, const lod_chain &chain,
                          const peer_desc &desc) {
    Ogre::MeshPtr mesh = Ogre::MeshManager::getSingleton().createManual(
        "prop", Ogre::ResourceGroupManager::DEFAULT_RESOURCE_GROUP_NAME);
    Ogre::SubMesh *part = mesh->createSubMesh();
    for (size_t i = 0; i < chain.level_count; i++)
        part->mVao[Ogre::VpNormal].push_back(upload(buffers, chain.levels[i]));
    part->mVao[Ogre::VpShadow] = part->mVao[Ogre::VpNormal];
    set_bounds(*mesh, chain.levels[0]);
    set_level_distances(*mesh, chain, desc);
    return mesh;
}

void put(Ogre::SceneNode &node, const prop_place &place) {
    node.setPosition(vector_of(place.position));
    node.setOrientation(place.rotation.w, place.rotation.x, place.rotation.y, place.rotation.z);
}

void add_objects(peer &p, const peer_desc &desc) {
    Ogre::HlmsDatablock *material = create_material(*register_pbs(*p.root), p.props.material);
    const Ogre::MeshPtr mesh =
        create_mesh(*p.root->getRenderSystem()->getVaoManager(), p.props.chain, desc);
    const Ogre::SceneMemoryMgrTypes kind =
        p.props.moving ? Ogre::SCENE_DYNAMIC : Ogre::SCENE_STATIC;
    for (uint32_t i = 0; i < p.props.count; i++) {
        Ogre::Item *item = p.scene->createItem(mesh, kind);
        item->setDatablock(material);
        item->setCastShadows(false);
        Ogre::SceneNode *node = p.scene->getRootSceneNode(kind)->createChildSceneNode(kind);
        put(*node, p.props.places[i]);
        node->attachObject(item);
        if (p.props.moving) p.moving_nodes.push_back(node);
    }
}

// Ogre-Next's ambient colour is an irradiance, where Diorama's sky is a radiance.
void add_daylight(Ogre::SceneManager &scene, const dio_daylight &daylight) {
    Ogre::Light *sun = scene.createLight();
    scene.getRootSceneNode()->createChildSceneNode()->attachObject(sun);
    sun->setType(Ogre::Light::LT_DIRECTIONAL);
    sun->setDirection(vector_of(daylight.sun_direction).normalisedCopy());
    sun->setDiffuseColour(colour_of(daylight.sun));
    sun->setSpecularColour(colour_of(daylight.sun));
    sun->setCastShadows(false);
    const Ogre::ColourValue ambient = colour_of(daylight.horizon) * Ogre::Math::PI;
    scene.setAmbientLight(ambient, ambient, Ogre::Vector3::UNIT_Y);
}

Ogre::TextureGpu *create_target(Ogre::TextureGpuManager &textures, const peer_desc &desc) {
    Ogre::TextureGpu *target =
        textures.createTexture("picture", Ogre::GpuPageOutStrategy::Discard,
                               Ogre::TextureFlags::RenderToTexture, Ogre::TextureTypes::Type2D);
    target->setResolution(desc.view.width, desc.view.height);
    target->setPixelFormat(Ogre::PFG_RGBA8_UNORM_SRGB);
    target->scheduleTransitionTo(Ogre::GpuResidency::Resident);
    return target;
}

void add_view(peer &p, const peer_desc &desc) {
    p.camera = p.scene->createCamera("eye");
    p.camera->setFOVy(Ogre::Radian(fov));
    p.camera->setAutoAspectRatio(true);
    p.camera->setNearClipDistance(0.01f);
    p.target = create_target(*p.root->getRenderSystem()->getTextureGpuManager(), desc);
    Ogre::CompositorManager2 *compositor = p.root->getCompositorManager2();
    const dio_rgba background = desc.view.background_color;
    compositor->createBasicWorkspaceDef(
        "view", Ogre::ColourValue(background.r, background.g, background.b));
    compositor->addWorkspace(p.scene, p.target, p.camera, "view", true);
}

} // namespace

peer *peer_create(const peer_desc *desc) {
    auto *p = new (std::nothrow) peer();
    if (!p) return fail_for_memory(), nullptr;
    if (props_copy(&p->props, desc->world, desc->detail_error > 0) && attempt([&] {
            start(*p, desc->software);
            add_objects(*p, *desc);
            add_daylight(*p->scene, dio_scene_daylight(p->props.scene));
            add_view(*p, *desc);
        }))
        return p;
    props_free(&p->props);
    delete p;
    return nullptr;
}

// The rest is left to the system to free: Ogre-Next takes quadratic time to destroy a scene.
void peer_end(peer *p) {
    if (p) props_free(&p->props);
}

const char *peer_device(const peer *p) {
    return p->device.c_str();
}

pid_t peer_process(const peer * /*p*/) {
    return getpid();
}

bool peer_follow(peer *p, uint32_t /*pose*/) {
    return !p->props.moving || props_copy_places(&p->props);
}

bool peer_draw(peer *p, const dio_camera *camera) {
    return attempt([&] {
        for (size_t i = 0; i < p->moving_nodes.size(); i++)
            put(*p->moving_nodes[i], p->props.places[i]);
        p->camera->setPosition(vector_of(camera->eye));
        p->camera->lookAt(vector_of(camera->target));
        p->root->renderOneFrame();
        glFinish();
    });
}

uint64_t peer_triangles(const peer *p) {
    return p->root->getRenderSystem()->getMetrics().mFaceCount;
}

bool peer_read(peer *p, uint8_t *rgba) {
    return attempt([&] {
        Ogre::Image2 image;
        image.convertFromTexture(p->target, 0, 0);
        const Ogre::TextureBox box = image.getData(0);
        const size_t row_bytes = size_t{4} * box.width;
        for (size_t y = 0; y < box.height; y++)
            std::memcpy(rgba + y * row_bytes, box.at(0, y, 0), row_bytes);
    });
}
