// A pinned sheet in Jolt, on one thread. See run_jolt in engines.py for its input and output.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <fstream>
#include <iostream>

using namespace JPH;
using Sheet = SoftBodySharedSettings;

constexpr uint substeps = 32; // Jolt calls them iterations
constexpr float stretch_compliance = 0, shear_compliance = 0.01f, bend_compliance = 5e4f;
constexpr uint scratch_bytes = 32 << 20;

// The sheet is a square metre, and its vertices share the mass evenly.
static Ref<Sheet> read_sheet(std::istream &in)
{
    float density = 0;
    uint vertex_count = 0, triangle_count = 0, pin_count = 0;
    in >> density >> vertex_count >> triangle_count >> pin_count;
    Ref<Sheet> sheet = new Sheet;
    sheet->mVertices.resize(vertex_count);
    for (Sheet::Vertex &vertex : sheet->mVertices) {
        in >> vertex.mPosition.x >> vertex.mPosition.y >> vertex.mPosition.z;
        vertex.mInvMass = float(vertex_count) / density;
    }
    sheet->mFaces.resize(triangle_count);
    for (Sheet::Face &face : sheet->mFaces)
        in >> face.mVertex[0] >> face.mVertex[1] >> face.mVertex[2];
    for (uint i = 0, pin = 0; i < pin_count && in >> pin; i++)
        sheet->mVertices[pin].mInvMass = 0;

    Sheet::VertexAttributes fabric(stretch_compliance, shear_compliance, bend_compliance);
    sheet->CreateConstraints(&fabric, 1, Sheet::EBendType::Dihedral);
    sheet->Optimize();
    return sheet;
}

static const Body &add_sheet(PhysicsSystem &world, const Sheet *sheet)
{
    SoftBodyCreationSettings settings(sheet, RVec3::sZero(), Quat::sIdentity(), 0);
    settings.mNumIterations = substeps;
    settings.mLinearDamping = 0;
    settings.mUpdatePosition = false; // so that its vertices stay in world coordinates
    settings.mAllowSleeping = false;
    Body *body = world.GetBodyInterface().CreateSoftBody(settings);
    world.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
    return *body;
}

static void write_frame(const Body &body, std::ostream &out)
{
    auto *motion = static_cast<const SoftBodyMotionProperties *>(body.GetMotionProperties());
    for (const SoftBodyVertex &vertex : motion->GetVertices()) {
        Float3 point;
        vertex.mPosition.StoreFloat3(&point);
        out.write(reinterpret_cast<const char *>(&point), sizeof point);
    }
}

int main(int count, char **words)
{
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();

    int steps = 0;
    float fps = 0;
    std::cin >> steps >> fps;
    Ref<Sheet> sheet = read_sheet(std::cin);
    std::ofstream frames(count == 2 ? words[1] : "", std::ios::binary);
    if (!std::cin || !frames) {
        std::cerr << "usage: jolt_cloth FRAMES < SHEET\n";
        return 2;
    }

    BroadPhaseLayerInterfaceTable layers(1, 1);
    ObjectVsBroadPhaseLayerFilter every_layer;
    ObjectLayerPairFilter every_pair;
    PhysicsSystem world;
    world.Init(16, 0, 64, 64, layers, every_layer, every_pair);
    TempAllocatorImpl scratch(scratch_bytes);
    JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
    const Body &body = add_sheet(world, sheet);

    std::chrono::duration<double> spent{0};
    write_frame(body, frames);
    for (int step = 0; step < steps; step++) {
        auto start = std::chrono::steady_clock::now();
        world.Update(1 / fps, 1, &scratch, &jobs);
        spent += std::chrono::steady_clock::now() - start;
        write_frame(body, frames);
    }
    std::cout << "result " << spent.count() << " Jolt " << JPH_VERSION_MAJOR << '.'
              << JPH_VERSION_MINOR << '.' << JPH_VERSION_PATCH << '\n';
    return frames.flush() ? 0 : 1;
}
