"""Lines with the keys that a GameBots2004 server writes. They are made up, not recorded."""

HANDSHAKE = """\
HELLO_BOT
SHS
NFO {Gametype BotDeathMatch} {WeaponStay True} {GamePaused False} {Level DM-Yard} {TimeLimit 20}
SMUT
MUT {Id DM-Yard.DMMutator} {Name DMMutator}
EMUT
SITC
ITC {InventoryType None} {PickupType XPickups.HealthPack} {ItemCategory Health} {Amount 25}
EITC
SNAV
NAV {Id DM-Yard.PathNode0} {Location 300.00,20.00,0.00} {Visible false}
SNGP
INGP {Id DM-Yard.PathNode1} {Flags 1} {CollisionR 72} {CollisionH 100}
ENGP
NAV {Id DM-Yard.PathNode1} {Location -300.00,0.00,0.00} {Visible false}
SNGP
ENGP
ENAV
SMOV
EMOV
SINV
INV {Id DM-Yard.Far} {Location 9.00,9.00,9.00} {Type XPickups.HealthPack} {Visible false}
EINV
SPLR
PLR {Id Al1} {Spectator False} {Name Al} {Team 255}
EPLR
EHS
CONFCH {Id Me0_CONFCH} {BotId Me0} {VisionTime 0.25}
INITED {BotId Me0} {HealthStart 100}
SPW""".splitlines()

BATCH = [
    "BEG {Time 10.00}",
    "PLS {Id Al1} {Score 3} {Deaths 1}",
    "SLF {Id SELF_Me0} {BotId Me0} {Vehicle False} {Location 0.00,0.00,0.00} {Rotation 0,0,0} "
    "{Velocity 0.00,0.00,0.00} {Name Me} {Team 255} {Health 90} {Weapon DM-Yard.AssaultRifle} "
    "{Armor 0} {Combo None} {PrimaryAmmo 100} {SecondaryAmmo 4} {AltFiring False}",
    "PLR {Id Al1} {Spectator False} {Rotation 0,32768,0} {Location 500.00,0.00,0.00} "
    "{Velocity 0.00,0.00,0.00} {Name Al} {Team 255} {Weapon XWeapons.RocketLauncher} {Firing 1}",
    "INV {Id DM-Yard.Kit} {Location 200.00,50.00,0.00} {Amount 25} {Visible True} "
    "{Dropped False} {Type XPickups.HealthPack}",
    "PRJ {Id Rocket1} {ImpactTime 0.30} {Direction -1.00,0.00,0.00} {Location 400.00,0.00,0.00}",
    "PRJ {Id Ours2} {ImpactTime 0.10} {Direction 1.00,0.00,0.00} {Location 100.00,0.00,0.00}",
    "NAV {Id DM-Yard.InventorySpot0} {Visible True} {ItemSpawned True}",
    "HRN {Source Al1} {Type XWeapons.RocketLauncher} {Rotation 0,0,0} {Distance 500.00}",
    "END {Time 10.00}",
    "UPD {Loc 0.00,0.00,0.00} {Rot 0,0,0} {Vel 0.00,0.00,0.00}",
]

EVENTS = [
    "AIN {Id DM-Yard.ShockRifle} {Type XWeapons.ShockRifle} {PickupType XWeapons.ShockRiflePickup}",
    "AIN {Id DM-Yard.ShockAmmo} {Type XWeapons.ShockAmmo} {PickupType XWeapons.ShockAmmoPickup}",
    "IPK {Id Base1} {InventoryId DM-Yard.ShockRifle} {Amount 20} {Type XWeapons.ShockRiflePickup}",
    "IPK {Id Ammo2} {InventoryId DM-Yard.ShockAmmo} {Amount 10} {Type XWeapons.ShockAmmoPickup}",
    "IPK {Id Vial3} {InventoryId None} {Amount 5} {Type XPickups.MiniHealthPack}",
    "CWP {Id DM-Yard.ShockRifle} {PrimaryAmmo 30} {Type XWeapons.ShockRifle}",
    "SPTH {MessageId q1}",
    "IPTH {RouteId DM-Yard.PathNode0} {Location 300.00,20.00,0.00}",
    "IPTH {RouteId DM-Yard.PathNode1}",
    "EPTH",
    "RCH {Id q2} {Reachable True} {From 0.00,0.00,0.00}",
    "VMS {Id Al1} {Name Al} {ControlServer False} {Text Hello}",
    "FLG {Id RedFlag} {Team 0} {State Home} {Visible False}",
    "HRP {Source Vial3} {Type XPickups.MiniHealthPack} {Rotation 0,0,0} {Distance 90.00}",
    "VCH {Id DM-Yard.PhysicsVolume2} {WaterVolume True} {PainCausing False}",
    "PAUSED",
    "NFO {Gametype BotDeathMatch} {GamePaused True} {Level DM-Yard}",
    "RESUMED",
    "KIL {Id Al1} {KilledPawn DM-Yard.GBxPawn} {Killer Me0}",
    "DIE {Killer None} {DamageType Engine.Fell}",
    "SPW",
]
