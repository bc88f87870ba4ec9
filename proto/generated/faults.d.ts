import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a FaultRow.
         * @deprecated Use picket.v1.FaultRow.$Properties instead.
         */
        interface IFaultRow extends picket.v1.FaultRow.$Properties {
        }

        /** Represents a FaultRow. */
        class FaultRow {

            /**
             * Constructs a new FaultRow.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.FaultRow.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** FaultRow fault. */
            fault: picket.v1.Fault;

            /** FaultRow heartbeat. */
            heartbeat: number;

            /**
             * Encodes the specified FaultRow message. Does not implicitly {@link picket.v1.FaultRow.verify|verify} messages.
             * @param message FaultRow message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.FaultRow.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a FaultRow message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.FaultRow & picket.v1.FaultRow.$Shape} FaultRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.FaultRow & picket.v1.FaultRow.$Shape;
        }

        namespace FaultRow {

            /** Properties of a FaultRow. */
            interface $Properties {

                /** FaultRow fault */
                fault?: picket.v1.Fault.$Properties;

                /** FaultRow heartbeat */
                heartbeat?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a FaultRow. */
            type $Shape = picket.v1.FaultRow.$Properties;
        }

        /**
         * Properties of a Fault.
         * @deprecated Use picket.v1.Fault.$Properties instead.
         */
        interface IFault extends picket.v1.Fault.$Properties {
        }

        /** Represents a Fault. */
        class Fault {

            /**
             * Constructs a new Fault.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Fault.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Fault kind. */
            kind: string;

            /** Fault namespace. */
            namespace: string;

            /** Fault name. */
            name: string;

            /** Fault reason. */
            reason: string;

            /** Fault field. */
            field: string;

            /** Fault detail. */
            detail: string;

            /**
             * Encodes the specified Fault message. Does not implicitly {@link picket.v1.Fault.verify|verify} messages.
             * @param message Fault message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Fault.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Fault message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Fault & picket.v1.Fault.$Shape} Fault
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Fault & picket.v1.Fault.$Shape;
        }

        namespace Fault {

            /** Properties of a Fault. */
            interface $Properties {

                /** Fault kind */
                kind?: string;

                /** Fault namespace */
                namespace?: string;

                /** Fault name */
                name?: string;

                /** Fault reason */
                reason?: string;

                /** Fault field */
                field?: string;

                /** Fault detail */
                detail?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Fault. */
            type $Shape = picket.v1.Fault.$Properties;
        }
    }
}
