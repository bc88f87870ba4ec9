import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a SweepPart.
         * @deprecated Use picket.v1.SweepPart.$Properties instead.
         */
        interface ISweepPart extends picket.v1.SweepPart.$Properties {
        }

        /** Represents a SweepPart. */
        class SweepPart {

            /**
             * Constructs a new SweepPart.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.SweepPart.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** SweepPart sweepId. */
            sweepId: number;

            /** SweepPart index. */
            index: number;

            /** SweepPart count. */
            count: number;

            /** SweepPart bytes. */
            bytes: Uint8Array;

            /**
             * Encodes the specified SweepPart message. Does not implicitly {@link picket.v1.SweepPart.verify|verify} messages.
             * @param message SweepPart message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.SweepPart.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a SweepPart message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.SweepPart & picket.v1.SweepPart.$Shape} SweepPart
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.SweepPart & picket.v1.SweepPart.$Shape;
        }

        namespace SweepPart {

            /** Properties of a SweepPart. */
            interface $Properties {

                /** SweepPart sweepId */
                sweepId?: number;

                /** SweepPart index */
                index?: number;

                /** SweepPart count */
                count?: number;

                /** SweepPart bytes */
                bytes?: Uint8Array;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a SweepPart. */
            type $Shape = picket.v1.SweepPart.$Properties;
        }

        /**
         * Properties of a Sweep.
         * @deprecated Use picket.v1.Sweep.$Properties instead.
         */
        interface ISweep extends picket.v1.Sweep.$Properties {
        }

        /** Represents a Sweep. */
        class Sweep {

            /**
             * Constructs a new Sweep.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Sweep.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Sweep bootId. */
            bootId: string;

            /** Sweep monotonicMs. */
            monotonicMs: number;

            /** Sweep wallMs. */
            wallMs: number;

            /** Sweep intervalMs. */
            intervalMs: number;

            /** Sweep inventory. */
            inventory: Uint8Array;

            /** Sweep inventoryHash. */
            inventoryHash: string;

            /** Sweep readings. */
            readings: Uint8Array;

            /** Sweep readingEnds. */
            readingEnds: number[];

            /**
             * Encodes the specified Sweep message. Does not implicitly {@link picket.v1.Sweep.verify|verify} messages.
             * @param message Sweep message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Sweep.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Sweep message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Sweep & picket.v1.Sweep.$Shape} Sweep
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Sweep & picket.v1.Sweep.$Shape;
        }

        namespace Sweep {

            /** Properties of a Sweep. */
            interface $Properties {

                /** Sweep bootId */
                bootId?: string;

                /** Sweep monotonicMs */
                monotonicMs?: number;

                /** Sweep wallMs */
                wallMs?: number;

                /** Sweep intervalMs */
                intervalMs?: number;

                /** Sweep inventory */
                inventory?: Uint8Array;

                /** Sweep inventoryHash */
                inventoryHash?: string;

                /** Sweep readings */
                readings?: Uint8Array;

                /** Sweep readingEnds */
                readingEnds?: number[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Sweep. */
            type $Shape = picket.v1.Sweep.$Properties;
        }

        /**
         * Properties of an Inventory.
         * @deprecated Use picket.v1.Inventory.$Properties instead.
         */
        interface IInventory extends picket.v1.Inventory.$Properties {
        }

        /** Represents an Inventory. */
        class Inventory {

            /**
             * Constructs a new Inventory.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Inventory.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Inventory units. */
            units: picket.v1.Unit[];

            /** Inventory cpuCores. */
            cpuCores: number;

            /** Inventory memoryBytes. */
            memoryBytes: number;

            /**
             * Encodes the specified Inventory message. Does not implicitly {@link picket.v1.Inventory.verify|verify} messages.
             * @param message Inventory message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Inventory.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an Inventory message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Inventory & picket.v1.Inventory.$Shape} Inventory
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Inventory & picket.v1.Inventory.$Shape;
        }

        namespace Inventory {

            /** Properties of an Inventory. */
            interface $Properties {

                /** Inventory units */
                units?: picket.v1.Unit.$Properties[];

                /** Inventory cpuCores */
                cpuCores?: number;

                /** Inventory memoryBytes */
                memoryBytes?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an Inventory. */
            type $Shape = picket.v1.Inventory.$Properties;
        }

        /**
         * Properties of a Unit.
         * @deprecated Use picket.v1.Unit.$Properties instead.
         */
        interface IUnit extends picket.v1.Unit.$Properties {
        }

        /** Represents a Unit. */
        class Unit {

            /**
             * Constructs a new Unit.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Unit.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Unit kind. */
            kind: string;

            /** Unit uid. */
            uid: string;

            /** Unit namespace. */
            namespace: string;

            /** Unit name. */
            name: string;

            /** Unit cgroups. */
            cgroups: picket.v1.Cgroup[];

            /**
             * Encodes the specified Unit message. Does not implicitly {@link picket.v1.Unit.verify|verify} messages.
             * @param message Unit message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Unit.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Unit message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Unit & picket.v1.Unit.$Shape} Unit
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Unit & picket.v1.Unit.$Shape;
        }

        namespace Unit {

            /** Properties of a Unit. */
            interface $Properties {

                /** Unit kind */
                kind?: string;

                /** Unit uid */
                uid?: string;

                /** Unit namespace */
                namespace?: string;

                /** Unit name */
                name?: string;

                /** Unit cgroups */
                cgroups?: picket.v1.Cgroup.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Unit. */
            type $Shape = picket.v1.Unit.$Properties;
        }

        /**
         * Properties of a Cgroup.
         * @deprecated Use picket.v1.Cgroup.$Properties instead.
         */
        interface ICgroup extends picket.v1.Cgroup.$Properties {
        }

        /** Represents a Cgroup. */
        class Cgroup {

            /**
             * Constructs a new Cgroup.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Cgroup.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Cgroup path. */
            path: string;

            /** Cgroup containerId. */
            containerId: string;

            /** Cgroup container. */
            container: string;

            /** Cgroup restarts. */
            restarts: number;

            /** Cgroup image. */
            image: string;

            /** Cgroup startedAtMs. */
            startedAtMs: number;

            /** Cgroup ended. */
            ended: boolean;

            /**
             * Encodes the specified Cgroup message. Does not implicitly {@link picket.v1.Cgroup.verify|verify} messages.
             * @param message Cgroup message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Cgroup.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Cgroup message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Cgroup & picket.v1.Cgroup.$Shape} Cgroup
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Cgroup & picket.v1.Cgroup.$Shape;
        }

        namespace Cgroup {

            /** Properties of a Cgroup. */
            interface $Properties {

                /** Cgroup path */
                path?: string;

                /** Cgroup containerId */
                containerId?: string;

                /** Cgroup container */
                container?: string;

                /** Cgroup restarts */
                restarts?: number;

                /** Cgroup image */
                image?: string;

                /** Cgroup startedAtMs */
                startedAtMs?: number;

                /** Cgroup ended */
                ended?: boolean;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Cgroup. */
            type $Shape = picket.v1.Cgroup.$Properties;
        }

        /**
         * Properties of a Reading.
         * @deprecated Use picket.v1.Reading.$Properties instead.
         */
        interface IReading extends picket.v1.Reading.$Properties {
        }

        /** Represents a Reading. */
        class Reading {

            /**
             * Constructs a new Reading.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Reading.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Reading monotonicMs. */
            monotonicMs: number;

            /** Reading cpu. */
            cpu: picket.v1.Cpu;

            /** Reading memory. */
            memory: picket.v1.Memory;

            /** Reading oomKills. */
            oomKills: number;

            /** Reading earlierOomKills. */
            earlierOomKills: number;

            /** Reading tasks. */
            tasks: (number|null);

            /** Reading cpuPressure. */
            cpuPressure: picket.v1.Pressure;

            /** Reading memoryPressure. */
            memoryPressure: picket.v1.Pressure;

            /** Reading ioPressure. */
            ioPressure: picket.v1.Pressure;

            /** Reading disks. */
            disks: picket.v1.Disk[];

            /** Reading interfaces. */
            interfaces: picket.v1.NetworkInterface[];

            /**
             * Encodes the specified Reading message. Does not implicitly {@link picket.v1.Reading.verify|verify} messages.
             * @param message Reading message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Reading.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Reading message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Reading & picket.v1.Reading.$Shape} Reading
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Reading & picket.v1.Reading.$Shape;
        }

        namespace Reading {

            /** Properties of a Reading. */
            interface $Properties {

                /** Reading monotonicMs */
                monotonicMs?: number;

                /** Reading cpu */
                cpu?: picket.v1.Cpu.$Properties;

                /** Reading memory */
                memory?: picket.v1.Memory.$Properties;

                /** Reading oomKills */
                oomKills?: number;

                /** Reading earlierOomKills */
                earlierOomKills?: number;

                /** Reading tasks */
                tasks?: (number|null);

                /** Reading cpuPressure */
                cpuPressure?: picket.v1.Pressure.$Properties;

                /** Reading memoryPressure */
                memoryPressure?: picket.v1.Pressure.$Properties;

                /** Reading ioPressure */
                ioPressure?: picket.v1.Pressure.$Properties;

                /** Reading disks */
                disks?: picket.v1.Disk.$Properties[];

                /** Reading interfaces */
                interfaces?: picket.v1.NetworkInterface.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Reading. */
            type $Shape = picket.v1.Reading.$Properties;
        }

        /**
         * Properties of a Cpu.
         * @deprecated Use picket.v1.Cpu.$Properties instead.
         */
        interface ICpu extends picket.v1.Cpu.$Properties {
        }

        /** Represents a Cpu. */
        class Cpu {

            /**
             * Constructs a new Cpu.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Cpu.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Cpu usageSeconds. */
            usageSeconds: number;

            /** Cpu userSeconds. */
            userSeconds: number;

            /** Cpu systemSeconds. */
            systemSeconds: number;

            /** Cpu periods. */
            periods: number;

            /** Cpu throttledPeriods. */
            throttledPeriods: number;

            /** Cpu throttledSeconds. */
            throttledSeconds: number;

            /** Cpu quotaUs. */
            quotaUs: number;

            /** Cpu periodUs. */
            periodUs: number;

            /** Cpu shares. */
            shares: number;

            /**
             * Encodes the specified Cpu message. Does not implicitly {@link picket.v1.Cpu.verify|verify} messages.
             * @param message Cpu message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Cpu.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Cpu message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Cpu & picket.v1.Cpu.$Shape} Cpu
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Cpu & picket.v1.Cpu.$Shape;
        }

        namespace Cpu {

            /** Properties of a Cpu. */
            interface $Properties {

                /** Cpu usageSeconds */
                usageSeconds?: number;

                /** Cpu userSeconds */
                userSeconds?: number;

                /** Cpu systemSeconds */
                systemSeconds?: number;

                /** Cpu periods */
                periods?: number;

                /** Cpu throttledPeriods */
                throttledPeriods?: number;

                /** Cpu throttledSeconds */
                throttledSeconds?: number;

                /** Cpu quotaUs */
                quotaUs?: number;

                /** Cpu periodUs */
                periodUs?: number;

                /** Cpu shares */
                shares?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Cpu. */
            type $Shape = picket.v1.Cpu.$Properties;
        }

        /**
         * Properties of a Memory.
         * @deprecated Use picket.v1.Memory.$Properties instead.
         */
        interface IMemory extends picket.v1.Memory.$Properties {
        }

        /** Represents a Memory. */
        class Memory {

            /**
             * Constructs a new Memory.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Memory.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Memory usageBytes. */
            usageBytes: number;

            /** Memory workingSetBytes. */
            workingSetBytes: number;

            /** Memory rssBytes. */
            rssBytes: number;

            /** Memory cacheBytes. */
            cacheBytes: number;

            /** Memory mappedBytes. */
            mappedBytes: number;

            /** Memory swapBytes. */
            swapBytes: (number|null);

            /** Memory peakBytes. */
            peakBytes: (number|null);

            /** Memory limitBytes. */
            limitBytes: number;

            /**
             * Encodes the specified Memory message. Does not implicitly {@link picket.v1.Memory.verify|verify} messages.
             * @param message Memory message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Memory.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Memory message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Memory & picket.v1.Memory.$Shape} Memory
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Memory & picket.v1.Memory.$Shape;
        }

        namespace Memory {

            /** Properties of a Memory. */
            interface $Properties {

                /** Memory usageBytes */
                usageBytes?: number;

                /** Memory workingSetBytes */
                workingSetBytes?: number;

                /** Memory rssBytes */
                rssBytes?: number;

                /** Memory cacheBytes */
                cacheBytes?: number;

                /** Memory mappedBytes */
                mappedBytes?: number;

                /** Memory swapBytes */
                swapBytes?: (number|null);

                /** Memory peakBytes */
                peakBytes?: (number|null);

                /** Memory limitBytes */
                limitBytes?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Memory. */
            type $Shape = picket.v1.Memory.$Properties;
        }

        /**
         * Properties of a Pressure.
         * @deprecated Use picket.v1.Pressure.$Properties instead.
         */
        interface IPressure extends picket.v1.Pressure.$Properties {
        }

        /** Represents a Pressure. */
        class Pressure {

            /**
             * Constructs a new Pressure.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Pressure.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Pressure someSeconds. */
            someSeconds: number;

            /** Pressure fullSeconds. */
            fullSeconds: number;

            /**
             * Encodes the specified Pressure message. Does not implicitly {@link picket.v1.Pressure.verify|verify} messages.
             * @param message Pressure message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Pressure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Pressure message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Pressure & picket.v1.Pressure.$Shape} Pressure
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Pressure & picket.v1.Pressure.$Shape;
        }

        namespace Pressure {

            /** Properties of a Pressure. */
            interface $Properties {

                /** Pressure someSeconds */
                someSeconds?: number;

                /** Pressure fullSeconds */
                fullSeconds?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Pressure. */
            type $Shape = picket.v1.Pressure.$Properties;
        }

        /**
         * Properties of a Disk.
         * @deprecated Use picket.v1.Disk.$Properties instead.
         */
        interface IDisk extends picket.v1.Disk.$Properties {
        }

        /** Represents a Disk. */
        class Disk {

            /**
             * Constructs a new Disk.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Disk.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Disk device. */
            device: string;

            /** Disk readBytes. */
            readBytes: number;

            /** Disk writtenBytes. */
            writtenBytes: number;

            /** Disk reads. */
            reads: number;

            /** Disk writes. */
            writes: number;

            /**
             * Encodes the specified Disk message. Does not implicitly {@link picket.v1.Disk.verify|verify} messages.
             * @param message Disk message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Disk.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Disk message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Disk & picket.v1.Disk.$Shape} Disk
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Disk & picket.v1.Disk.$Shape;
        }

        namespace Disk {

            /** Properties of a Disk. */
            interface $Properties {

                /** Disk device */
                device?: string;

                /** Disk readBytes */
                readBytes?: number;

                /** Disk writtenBytes */
                writtenBytes?: number;

                /** Disk reads */
                reads?: number;

                /** Disk writes */
                writes?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Disk. */
            type $Shape = picket.v1.Disk.$Properties;
        }

        /**
         * Properties of a NetworkInterface.
         * @deprecated Use picket.v1.NetworkInterface.$Properties instead.
         */
        interface INetworkInterface extends picket.v1.NetworkInterface.$Properties {
        }

        /** Represents a NetworkInterface. */
        class NetworkInterface {

            /**
             * Constructs a new NetworkInterface.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NetworkInterface.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NetworkInterface name. */
            name: string;

            /** NetworkInterface receiveBytes. */
            receiveBytes: number;

            /** NetworkInterface receivePackets. */
            receivePackets: number;

            /** NetworkInterface receiveErrors. */
            receiveErrors: number;

            /** NetworkInterface receiveDrops. */
            receiveDrops: number;

            /** NetworkInterface transmitBytes. */
            transmitBytes: number;

            /** NetworkInterface transmitPackets. */
            transmitPackets: number;

            /** NetworkInterface transmitErrors. */
            transmitErrors: number;

            /** NetworkInterface transmitDrops. */
            transmitDrops: number;

            /**
             * Encodes the specified NetworkInterface message. Does not implicitly {@link picket.v1.NetworkInterface.verify|verify} messages.
             * @param message NetworkInterface message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NetworkInterface.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NetworkInterface message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NetworkInterface & picket.v1.NetworkInterface.$Shape} NetworkInterface
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NetworkInterface & picket.v1.NetworkInterface.$Shape;
        }

        namespace NetworkInterface {

            /** Properties of a NetworkInterface. */
            interface $Properties {

                /** NetworkInterface name */
                name?: string;

                /** NetworkInterface receiveBytes */
                receiveBytes?: number;

                /** NetworkInterface receivePackets */
                receivePackets?: number;

                /** NetworkInterface receiveErrors */
                receiveErrors?: number;

                /** NetworkInterface receiveDrops */
                receiveDrops?: number;

                /** NetworkInterface transmitBytes */
                transmitBytes?: number;

                /** NetworkInterface transmitPackets */
                transmitPackets?: number;

                /** NetworkInterface transmitErrors */
                transmitErrors?: number;

                /** NetworkInterface transmitDrops */
                transmitDrops?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NetworkInterface. */
            type $Shape = picket.v1.NetworkInterface.$Properties;
        }
    }
}
