import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a MeshPlan.
         * @deprecated Use picket.v1.MeshPlan.$Properties instead.
         */
        interface IMeshPlan extends picket.v1.MeshPlan.$Properties {
        }

        /** Represents a MeshPlan. */
        class MeshPlan {

            /**
             * Constructs a new MeshPlan.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.MeshPlan.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** MeshPlan version. */
            version: string;

            /** MeshPlan targets. */
            targets: picket.v1.MeshTarget[];

            /**
             * Encodes the specified MeshPlan message. Does not implicitly {@link picket.v1.MeshPlan.verify|verify} messages.
             * @param message MeshPlan message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.MeshPlan.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a MeshPlan message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.MeshPlan & picket.v1.MeshPlan.$Shape} MeshPlan
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MeshPlan & picket.v1.MeshPlan.$Shape;
        }

        namespace MeshPlan {

            /** Properties of a MeshPlan. */
            interface $Properties {

                /** MeshPlan version */
                version?: string;

                /** MeshPlan targets */
                targets?: picket.v1.MeshTarget.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a MeshPlan. */
            type $Shape = picket.v1.MeshPlan.$Properties;
        }

        /**
         * Properties of a MeshTarget.
         * @deprecated Use picket.v1.MeshTarget.$Properties instead.
         */
        interface IMeshTarget extends picket.v1.MeshTarget.$Properties {
        }

        /** Represents a MeshTarget. */
        class MeshTarget {

            /**
             * Constructs a new MeshTarget.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.MeshTarget.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** MeshTarget path. */
            path: string;

            /** MeshTarget address. */
            address: string;

            /** MeshTarget port. */
            port: number;

            /**
             * Encodes the specified MeshTarget message. Does not implicitly {@link picket.v1.MeshTarget.verify|verify} messages.
             * @param message MeshTarget message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.MeshTarget.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a MeshTarget message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.MeshTarget & picket.v1.MeshTarget.$Shape} MeshTarget
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MeshTarget & picket.v1.MeshTarget.$Shape;
        }

        namespace MeshTarget {

            /** Properties of a MeshTarget. */
            interface $Properties {

                /** MeshTarget path */
                path?: string;

                /** MeshTarget address */
                address?: string;

                /** MeshTarget port */
                port?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a MeshTarget. */
            type $Shape = picket.v1.MeshTarget.$Properties;
        }

        /**
         * Properties of a MeshReport.
         * @deprecated Use picket.v1.MeshReport.$Properties instead.
         */
        interface IMeshReport extends picket.v1.MeshReport.$Properties {
        }

        /** Represents a MeshReport. */
        class MeshReport {

            /**
             * Constructs a new MeshReport.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.MeshReport.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** MeshReport planVersion. */
            planVersion: string;

            /** MeshReport states. */
            states: Uint8Array;

            /** MeshReport roundTripsMs. */
            roundTripsMs: number[];

            /**
             * Encodes the specified MeshReport message. Does not implicitly {@link picket.v1.MeshReport.verify|verify} messages.
             * @param message MeshReport message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.MeshReport.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a MeshReport message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.MeshReport & picket.v1.MeshReport.$Shape} MeshReport
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MeshReport & picket.v1.MeshReport.$Shape;
        }

        namespace MeshReport {

            /** Properties of a MeshReport. */
            interface $Properties {

                /** MeshReport planVersion */
                planVersion?: string;

                /** MeshReport states */
                states?: Uint8Array;

                /** MeshReport roundTripsMs */
                roundTripsMs?: number[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a MeshReport. */
            type $Shape = picket.v1.MeshReport.$Properties;
        }

        /**
         * Properties of a MeshConditions.
         * @deprecated Use picket.v1.MeshConditions.$Properties instead.
         */
        interface IMeshConditions extends picket.v1.MeshConditions.$Properties {
        }

        /** Represents a MeshConditions. */
        class MeshConditions {

            /**
             * Constructs a new MeshConditions.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.MeshConditions.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** MeshConditions judge. */
            judge: string;

            /** MeshConditions groups. */
            groups: picket.v1.MeshConditions.Group[];

            /**
             * Encodes the specified MeshConditions message. Does not implicitly {@link picket.v1.MeshConditions.verify|verify} messages.
             * @param message MeshConditions message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.MeshConditions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a MeshConditions message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.MeshConditions & picket.v1.MeshConditions.$Shape} MeshConditions
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MeshConditions & picket.v1.MeshConditions.$Shape;
        }

        namespace MeshConditions {

            /** Properties of a MeshConditions. */
            interface $Properties {

                /** MeshConditions judge */
                judge?: string;

                /** MeshConditions groups */
                groups?: picket.v1.MeshConditions.Group.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a MeshConditions. */
            type $Shape = picket.v1.MeshConditions.$Properties;

            /**
             * Properties of a Group.
             * @deprecated Use picket.v1.MeshConditions.Group.$Properties instead.
             */
            interface IGroup extends picket.v1.MeshConditions.Group.$Properties {
            }

            /** Represents a Group. */
            class Group {

                /**
                 * Constructs a new Group.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: picket.v1.MeshConditions.Group.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Group nodes. */
                nodes: string[];

                /** Group conditions. */
                conditions: picket.v1.MeshConditions.Condition[];

                /**
                 * Encodes the specified Group message. Does not implicitly {@link picket.v1.MeshConditions.Group.verify|verify} messages.
                 * @param message Group message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: picket.v1.MeshConditions.Group.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Group message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {picket.v1.MeshConditions.Group & picket.v1.MeshConditions.Group.$Shape} Group
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MeshConditions.Group & picket.v1.MeshConditions.Group.$Shape;
            }

            namespace Group {

                /** Properties of a Group. */
                interface $Properties {

                    /** Group nodes */
                    nodes?: string[];

                    /** Group conditions */
                    conditions?: picket.v1.MeshConditions.Condition.$Properties[];

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Group. */
                type $Shape = picket.v1.MeshConditions.Group.$Properties;
            }

            /**
             * Properties of a Condition.
             * @deprecated Use picket.v1.MeshConditions.Condition.$Properties instead.
             */
            interface ICondition extends picket.v1.MeshConditions.Condition.$Properties {
            }

            /** Represents a Condition. */
            class Condition {

                /**
                 * Constructs a new Condition.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: picket.v1.MeshConditions.Condition.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Condition type. */
                type: string;

                /** Condition status. */
                status: string;

                /** Condition reason. */
                reason: string;

                /** Condition message. */
                message: string;

                /**
                 * Encodes the specified Condition message. Does not implicitly {@link picket.v1.MeshConditions.Condition.verify|verify} messages.
                 * @param message Condition message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: picket.v1.MeshConditions.Condition.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Condition message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {picket.v1.MeshConditions.Condition & picket.v1.MeshConditions.Condition.$Shape} Condition
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MeshConditions.Condition & picket.v1.MeshConditions.Condition.$Shape;
            }

            namespace Condition {

                /** Properties of a Condition. */
                interface $Properties {

                    /** Condition type */
                    type?: string;

                    /** Condition status */
                    status?: string;

                    /** Condition reason */
                    reason?: string;

                    /** Condition message */
                    message?: string;

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Condition. */
                type $Shape = picket.v1.MeshConditions.Condition.$Properties;
            }
        }
    }
}
