import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a Check.
         * @deprecated Use picket.v1.Check.$Properties instead.
         */
        interface ICheck extends picket.v1.Check.$Properties {
        }

        /** Represents a Check. */
        class Check {

            /**
             * Constructs a new Check.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Check.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Check owner. */
            owner: picket.v1.Owner;

            /** Check location. */
            location: string;

            /** Check intervalMs. */
            intervalMs: number;

            /** Check task. */
            task: picket.v1.Task;

            /** Check labels. */
            labels: { [k: string]: string };

            /** Check metricRelabelings. */
            metricRelabelings: picket.v1.RelabelRule[];

            /** Check limits. */
            limits: picket.v1.Limits;

            /** Check specHash. */
            specHash: string;

            /** Check quorum. */
            quorum: number;

            /** Check objective. */
            objective: number;

            /** Check probeLabels. */
            probeLabels: string;

            /**
             * Encodes the specified Check message. Does not implicitly {@link picket.v1.Check.verify|verify} messages.
             * @param message Check message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Check.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Check message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Check & picket.v1.Check.$Shape} Check
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Check & picket.v1.Check.$Shape;
        }

        namespace Check {

            /** Properties of a Check. */
            interface $Properties {

                /** Check owner */
                owner?: picket.v1.Owner.$Properties;

                /** Check location */
                location?: string;

                /** Check intervalMs */
                intervalMs?: number;

                /** Check task */
                task?: picket.v1.Task.$Properties;

                /** Check labels */
                labels?: { [k: string]: string };

                /** Check metricRelabelings */
                metricRelabelings?: picket.v1.RelabelRule.$Properties[];

                /** Check limits */
                limits?: picket.v1.Limits.$Properties;

                /** Check specHash */
                specHash?: string;

                /** Check quorum */
                quorum?: number;

                /** Check objective */
                objective?: number;

                /** Check probeLabels */
                probeLabels?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Check. */
            type $Shape = {
              owner?: picket.v1.Owner.$Shape;
              location?: string;
              intervalMs?: number;
              task?: picket.v1.Task.$Shape;
              labels?: { [k: string]: string };
              metricRelabelings?: picket.v1.RelabelRule.$Shape[];
              limits?: picket.v1.Limits.$Shape;
              specHash?: string;
              quorum?: number;
              objective?: number;
              probeLabels?: string;
              $unknowns?: Uint8Array[];
            };
        }

        /**
         * Properties of an Owner.
         * @deprecated Use picket.v1.Owner.$Properties instead.
         */
        interface IOwner extends picket.v1.Owner.$Properties {
        }

        /** Represents an Owner. */
        class Owner {

            /**
             * Constructs a new Owner.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Owner.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Owner kind. */
            kind: string;

            /** Owner namespace. */
            namespace: string;

            /** Owner name. */
            name: string;

            /**
             * Encodes the specified Owner message. Does not implicitly {@link picket.v1.Owner.verify|verify} messages.
             * @param message Owner message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Owner.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an Owner message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Owner & picket.v1.Owner.$Shape} Owner
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Owner & picket.v1.Owner.$Shape;
        }

        namespace Owner {

            /** Properties of an Owner. */
            interface $Properties {

                /** Owner kind */
                kind?: string;

                /** Owner namespace */
                namespace?: string;

                /** Owner name */
                name?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an Owner. */
            type $Shape = picket.v1.Owner.$Properties;
        }

        /**
         * Properties of a Task.
         * @deprecated Use picket.v1.Task.$Properties instead.
         */
        interface ITask extends picket.v1.Task.$Properties {
        }

        /** Represents a Task. */
        class Task {

            /**
             * Constructs a new Task.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Task.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Task target. */
            target: string;

            /** Task module. */
            module: string;

            /** Task params. */
            params: { [k: string]: string };

            /** Task timeoutMs. */
            timeoutMs: number;

            /** Task handler. */
            handler: picket.v1.Handler;

            /** Task trusted. */
            trusted: (boolean|null);

            /** Task tenant. */
            tenant: (string|null);

            /** Task teamModule. */
            teamModule: picket.v1.TeamModuleReference;

            /** Task origin. */
            origin?: ("trusted"|"tenant");

            /**
             * Encodes the specified Task message. Does not implicitly {@link picket.v1.Task.verify|verify} messages.
             * @param message Task message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Task.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Task message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Task & picket.v1.Task.$Shape} Task
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Task & picket.v1.Task.$Shape;
        }

        namespace Task {

            /** Properties of a Task. */
            interface $Properties {

                /** Task target */
                target?: string;

                /** Task module */
                module?: string;

                /** Task params */
                params?: { [k: string]: string };

                /** Task timeoutMs */
                timeoutMs?: number;

                /** Task handler */
                handler?: picket.v1.Handler.$Properties;

                /** Task trusted */
                trusted?: (boolean|null);

                /** Task tenant */
                tenant?: (string|null);

                /** Task teamModule */
                teamModule?: picket.v1.TeamModuleReference.$Properties;

                /** Task origin */
                origin?: ("trusted"|"tenant");

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Narrowed shape of a Task. */
            type $Shape = {
              target?: string;
              module?: string;
              params?: { [k: string]: string };
              timeoutMs?: number;
              handler?: picket.v1.Handler.$Shape;
              trusted?: boolean|null;
              tenant?: string|null;
              teamModule?: picket.v1.TeamModuleReference.$Shape;
              $unknowns?: Uint8Array[];
            } & (
              ({ origin?: undefined; trusted?: null; tenant?: null }|{ origin?: "trusted"; trusted: boolean; tenant?: null }|{ origin?: "tenant"; trusted?: null; tenant: string })
            );
        }

        /**
         * Properties of a TeamModuleReference.
         * @deprecated Use picket.v1.TeamModuleReference.$Properties instead.
         */
        interface ITeamModuleReference extends picket.v1.TeamModuleReference.$Properties {
        }

        /** Represents a TeamModuleReference. */
        class TeamModuleReference {

            /**
             * Constructs a new TeamModuleReference.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.TeamModuleReference.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** TeamModuleReference namespace. */
            namespace: string;

            /** TeamModuleReference version. */
            version: string;

            /**
             * Encodes the specified TeamModuleReference message. Does not implicitly {@link picket.v1.TeamModuleReference.verify|verify} messages.
             * @param message TeamModuleReference message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.TeamModuleReference.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a TeamModuleReference message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.TeamModuleReference & picket.v1.TeamModuleReference.$Shape} TeamModuleReference
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.TeamModuleReference & picket.v1.TeamModuleReference.$Shape;
        }

        namespace TeamModuleReference {

            /** Properties of a TeamModuleReference. */
            interface $Properties {

                /** TeamModuleReference namespace */
                namespace?: string;

                /** TeamModuleReference version */
                version?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a TeamModuleReference. */
            type $Shape = picket.v1.TeamModuleReference.$Properties;
        }

        /**
         * Properties of a TeamModule.
         * @deprecated Use picket.v1.TeamModule.$Properties instead.
         */
        interface ITeamModule extends picket.v1.TeamModule.$Properties {
        }

        /** Represents a TeamModule. */
        class TeamModule {

            /**
             * Constructs a new TeamModule.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.TeamModule.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** TeamModule namespace. */
            namespace: string;

            /** TeamModule name. */
            name: string;

            /** TeamModule version. */
            version: string;

            /** TeamModule problem. */
            problem: string;

            /** TeamModule sealed. */
            sealed: picket.v1.Sealed;

            /** TeamModule secretNames. */
            secretNames: string[];

            /** TeamModule secretsVersion. */
            secretsVersion: string;

            /**
             * Encodes the specified TeamModule message. Does not implicitly {@link picket.v1.TeamModule.verify|verify} messages.
             * @param message TeamModule message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.TeamModule.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a TeamModule message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.TeamModule & picket.v1.TeamModule.$Shape} TeamModule
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.TeamModule & picket.v1.TeamModule.$Shape;
        }

        namespace TeamModule {

            /** Properties of a TeamModule. */
            interface $Properties {

                /** TeamModule namespace */
                namespace?: string;

                /** TeamModule name */
                name?: string;

                /** TeamModule version */
                version?: string;

                /** TeamModule problem */
                problem?: string;

                /** TeamModule sealed */
                sealed?: picket.v1.Sealed.$Properties;

                /** TeamModule secretNames */
                secretNames?: string[];

                /** TeamModule secretsVersion */
                secretsVersion?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a TeamModule. */
            type $Shape = picket.v1.TeamModule.$Properties;
        }

        /**
         * Properties of a Sealed.
         * @deprecated Use picket.v1.Sealed.$Properties instead.
         */
        interface ISealed extends picket.v1.Sealed.$Properties {
        }

        /** Represents a Sealed. */
        class Sealed {

            /**
             * Constructs a new Sealed.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Sealed.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Sealed sender. */
            sender: string;

            /** Sealed content. */
            content: Uint8Array;

            /** Sealed keys. */
            keys: { [k: string]: Uint8Array };

            /**
             * Encodes the specified Sealed message. Does not implicitly {@link picket.v1.Sealed.verify|verify} messages.
             * @param message Sealed message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Sealed.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Sealed message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Sealed & picket.v1.Sealed.$Shape} Sealed
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Sealed & picket.v1.Sealed.$Shape;
        }

        namespace Sealed {

            /** Properties of a Sealed. */
            interface $Properties {

                /** Sealed sender */
                sender?: string;

                /** Sealed content */
                content?: Uint8Array;

                /** Sealed keys */
                keys?: { [k: string]: Uint8Array };

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Sealed. */
            type $Shape = picket.v1.Sealed.$Properties;
        }

        /**
         * Properties of a Handler.
         * @deprecated Use picket.v1.Handler.$Properties instead.
         */
        interface IHandler extends picket.v1.Handler.$Properties {
        }

        /** Represents a Handler. */
        class Handler {

            /**
             * Constructs a new Handler.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Handler.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Handler host. */
            host: string;

            /** Handler port. */
            port: number;

            /** Handler httpGet. */
            httpGet: (picket.v1.Handler.HttpGet|null);

            /** Handler tcpSocket. */
            tcpSocket: (picket.v1.Handler.TcpSocket|null);

            /** Handler grpc. */
            grpc: (picket.v1.Handler.Grpc|null);

            /** Handler action. */
            action?: ("httpGet"|"tcpSocket"|"grpc");

            /**
             * Encodes the specified Handler message. Does not implicitly {@link picket.v1.Handler.verify|verify} messages.
             * @param message Handler message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Handler.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Handler message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Handler & picket.v1.Handler.$Shape} Handler
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Handler & picket.v1.Handler.$Shape;
        }

        namespace Handler {

            /** Properties of a Handler. */
            interface $Properties {

                /** Handler host */
                host?: string;

                /** Handler port */
                port?: number;

                /** Handler httpGet */
                httpGet?: (picket.v1.Handler.HttpGet.$Properties|null);

                /** Handler tcpSocket */
                tcpSocket?: (picket.v1.Handler.TcpSocket.$Properties|null);

                /** Handler grpc */
                grpc?: (picket.v1.Handler.Grpc.$Properties|null);

                /** Handler action */
                action?: ("httpGet"|"tcpSocket"|"grpc");

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Narrowed shape of a Handler. */
            type $Shape = {
              host?: string;
              port?: number;
              httpGet?: picket.v1.Handler.HttpGet.$Shape|null;
              tcpSocket?: picket.v1.Handler.TcpSocket.$Shape|null;
              grpc?: picket.v1.Handler.Grpc.$Shape|null;
              $unknowns?: Uint8Array[];
            } & (
              ({ action?: undefined; httpGet?: null; tcpSocket?: null; grpc?: null }|{ action?: "httpGet"; httpGet: picket.v1.Handler.HttpGet.$Shape; tcpSocket?: null; grpc?: null }|{ action?: "tcpSocket"; httpGet?: null; tcpSocket: picket.v1.Handler.TcpSocket.$Shape; grpc?: null }|{ action?: "grpc"; httpGet?: null; tcpSocket?: null; grpc: picket.v1.Handler.Grpc.$Shape })
            );

            /**
             * Properties of a HttpGet.
             * @deprecated Use picket.v1.Handler.HttpGet.$Properties instead.
             */
            interface IHttpGet extends picket.v1.Handler.HttpGet.$Properties {
            }

            /** Represents a HttpGet. */
            class HttpGet {

                /**
                 * Constructs a new HttpGet.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: picket.v1.Handler.HttpGet.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** HttpGet tls. */
                tls: boolean;

                /** HttpGet path. */
                path: string;

                /** HttpGet headers. */
                headers: picket.v1.Handler.Header[];

                /** HttpGet userAgent. */
                userAgent: string;

                /**
                 * Encodes the specified HttpGet message. Does not implicitly {@link picket.v1.Handler.HttpGet.verify|verify} messages.
                 * @param message HttpGet message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: picket.v1.Handler.HttpGet.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a HttpGet message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.HttpGet & picket.v1.Handler.HttpGet.$Shape} HttpGet
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Handler.HttpGet & picket.v1.Handler.HttpGet.$Shape;
            }

            namespace HttpGet {

                /** Properties of a HttpGet. */
                interface $Properties {

                    /** HttpGet tls */
                    tls?: boolean;

                    /** HttpGet path */
                    path?: string;

                    /** HttpGet headers */
                    headers?: picket.v1.Handler.Header.$Properties[];

                    /** HttpGet userAgent */
                    userAgent?: string;

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a HttpGet. */
                type $Shape = picket.v1.Handler.HttpGet.$Properties;
            }

            /**
             * Properties of a Header.
             * @deprecated Use picket.v1.Handler.Header.$Properties instead.
             */
            interface IHeader extends picket.v1.Handler.Header.$Properties {
            }

            /** Represents a Header. */
            class Header {

                /**
                 * Constructs a new Header.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: picket.v1.Handler.Header.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Header name. */
                name: string;

                /** Header value. */
                value: string;

                /**
                 * Encodes the specified Header message. Does not implicitly {@link picket.v1.Handler.Header.verify|verify} messages.
                 * @param message Header message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: picket.v1.Handler.Header.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Header message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.Header & picket.v1.Handler.Header.$Shape} Header
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Handler.Header & picket.v1.Handler.Header.$Shape;
            }

            namespace Header {

                /** Properties of a Header. */
                interface $Properties {

                    /** Header name */
                    name?: string;

                    /** Header value */
                    value?: string;

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Header. */
                type $Shape = picket.v1.Handler.Header.$Properties;
            }

            /**
             * Properties of a TcpSocket.
             * @deprecated Use picket.v1.Handler.TcpSocket.$Properties instead.
             */
            interface ITcpSocket extends picket.v1.Handler.TcpSocket.$Properties {
            }

            /** Represents a TcpSocket. */
            class TcpSocket {

                /**
                 * Constructs a new TcpSocket.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: picket.v1.Handler.TcpSocket.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /**
                 * Encodes the specified TcpSocket message. Does not implicitly {@link picket.v1.Handler.TcpSocket.verify|verify} messages.
                 * @param message TcpSocket message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: picket.v1.Handler.TcpSocket.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a TcpSocket message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.TcpSocket & picket.v1.Handler.TcpSocket.$Shape} TcpSocket
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Handler.TcpSocket & picket.v1.Handler.TcpSocket.$Shape;
            }

            namespace TcpSocket {

                /** Properties of a TcpSocket. */
                interface $Properties {

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a TcpSocket. */
                type $Shape = picket.v1.Handler.TcpSocket.$Properties;
            }

            /**
             * Properties of a Grpc.
             * @deprecated Use picket.v1.Handler.Grpc.$Properties instead.
             */
            interface IGrpc extends picket.v1.Handler.Grpc.$Properties {
            }

            /** Represents a Grpc. */
            class Grpc {

                /**
                 * Constructs a new Grpc.
                 * @param [properties] Properties to set
                 */
                constructor(properties?: picket.v1.Handler.Grpc.$Properties);

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];

                /** Grpc service. */
                service: string;

                /** Grpc userAgent. */
                userAgent: string;

                /**
                 * Encodes the specified Grpc message. Does not implicitly {@link picket.v1.Handler.Grpc.verify|verify} messages.
                 * @param message Grpc message or plain object to encode
                 * @param [writer] Writer to encode to
                 * @returns Writer
                 */
                static encode(message: picket.v1.Handler.Grpc.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

                /**
                 * Decodes a Grpc message from the specified reader or buffer.
                 * @param reader Reader or buffer to decode from
                 * @param [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.Grpc & picket.v1.Handler.Grpc.$Shape} Grpc
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Handler.Grpc & picket.v1.Handler.Grpc.$Shape;
            }

            namespace Grpc {

                /** Properties of a Grpc. */
                interface $Properties {

                    /** Grpc service */
                    service?: string;

                    /** Grpc userAgent */
                    userAgent?: string;

                    /** Unknown fields preserved while decoding when enabled */
                    $unknowns?: Uint8Array[];
                }

                /** Shape of a Grpc. */
                type $Shape = picket.v1.Handler.Grpc.$Properties;
            }
        }

        /**
         * Properties of a RelabelRule.
         * @deprecated Use picket.v1.RelabelRule.$Properties instead.
         */
        interface IRelabelRule extends picket.v1.RelabelRule.$Properties {
        }

        /** Represents a RelabelRule. */
        class RelabelRule {

            /**
             * Constructs a new RelabelRule.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.RelabelRule.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** RelabelRule sourceLabels. */
            sourceLabels: string[];

            /** RelabelRule separator. */
            separator: string;

            /** RelabelRule regex. */
            regex: string;

            /** RelabelRule targetLabel. */
            targetLabel: string;

            /** RelabelRule replacement. */
            replacement: string;

            /** RelabelRule modulus. */
            modulus: string;

            /** RelabelRule action. */
            action: string;

            /**
             * Encodes the specified RelabelRule message. Does not implicitly {@link picket.v1.RelabelRule.verify|verify} messages.
             * @param message RelabelRule message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.RelabelRule.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a RelabelRule message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.RelabelRule & picket.v1.RelabelRule.$Shape} RelabelRule
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.RelabelRule & picket.v1.RelabelRule.$Shape;
        }

        namespace RelabelRule {

            /** Properties of a RelabelRule. */
            interface $Properties {

                /** RelabelRule sourceLabels */
                sourceLabels?: string[];

                /** RelabelRule separator */
                separator?: string;

                /** RelabelRule regex */
                regex?: string;

                /** RelabelRule targetLabel */
                targetLabel?: string;

                /** RelabelRule replacement */
                replacement?: string;

                /** RelabelRule modulus */
                modulus?: string;

                /** RelabelRule action */
                action?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a RelabelRule. */
            type $Shape = picket.v1.RelabelRule.$Properties;
        }

        /**
         * Properties of a Limits.
         * @deprecated Use picket.v1.Limits.$Properties instead.
         */
        interface ILimits extends picket.v1.Limits.$Properties {
        }

        /** Represents a Limits. */
        class Limits {

            /**
             * Constructs a new Limits.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Limits.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Limits samples. */
            samples: number;

            /** Limits labels. */
            labels: number;

            /** Limits labelNameLength. */
            labelNameLength: number;

            /** Limits labelValueLength. */
            labelValueLength: number;

            /** Limits tooManyTargets. */
            tooManyTargets: boolean;

            /**
             * Encodes the specified Limits message. Does not implicitly {@link picket.v1.Limits.verify|verify} messages.
             * @param message Limits message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Limits.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Limits message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Limits & picket.v1.Limits.$Shape} Limits
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Limits & picket.v1.Limits.$Shape;
        }

        namespace Limits {

            /** Properties of a Limits. */
            interface $Properties {

                /** Limits samples */
                samples?: number;

                /** Limits labels */
                labels?: number;

                /** Limits labelNameLength */
                labelNameLength?: number;

                /** Limits labelValueLength */
                labelValueLength?: number;

                /** Limits tooManyTargets */
                tooManyTargets?: boolean;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Limits. */
            type $Shape = picket.v1.Limits.$Properties;
        }

        /**
         * Properties of a Run.
         * @deprecated Use picket.v1.Run.$Properties instead.
         */
        interface IRun extends picket.v1.Run.$Properties {
        }

        /** Represents a Run. */
        class Run {

            /**
             * Constructs a new Run.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Run.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Run check. */
            check: string;

            /** Run specHash. */
            specHash: string;

            /** Run slotMs. */
            slotMs: number;

            /** Run intervalMs. */
            intervalMs: number;

            /**
             * Encodes the specified Run message. Does not implicitly {@link picket.v1.Run.verify|verify} messages.
             * @param message Run message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Run.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Run message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Run & picket.v1.Run.$Shape} Run
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Run & picket.v1.Run.$Shape;
        }

        namespace Run {

            /** Properties of a Run. */
            interface $Properties {

                /** Run check */
                check?: string;

                /** Run specHash */
                specHash?: string;

                /** Run slotMs */
                slotMs?: number;

                /** Run intervalMs */
                intervalMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Run. */
            type $Shape = picket.v1.Run.$Properties;
        }

        /**
         * Properties of a Job.
         * @deprecated Use picket.v1.Job.$Properties instead.
         */
        interface IJob extends picket.v1.Job.$Properties {
        }

        /** Represents a Job. */
        class Job {

            /**
             * Constructs a new Job.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Job.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Job run. */
            run: picket.v1.Run;

            /** Job task. */
            task: picket.v1.Task;

            /**
             * Encodes the specified Job message. Does not implicitly {@link picket.v1.Job.verify|verify} messages.
             * @param message Job message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Job.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Job message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Job & picket.v1.Job.$Shape} Job
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Job & picket.v1.Job.$Shape;
        }

        namespace Job {

            /** Properties of a Job. */
            interface $Properties {

                /** Job run */
                run?: picket.v1.Run.$Properties;

                /** Job task */
                task?: picket.v1.Task.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Job. */
            type $Shape = {
              run?: picket.v1.Run.$Shape;
              task?: picket.v1.Task.$Shape;
              $unknowns?: Uint8Array[];
            };
        }

        /**
         * Properties of a JobBatch.
         * @deprecated Use picket.v1.JobBatch.$Properties instead.
         */
        interface IJobBatch extends picket.v1.JobBatch.$Properties {
        }

        /** Represents a JobBatch. */
        class JobBatch {

            /**
             * Constructs a new JobBatch.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.JobBatch.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** JobBatch jobs. */
            jobs: picket.v1.Job[];

            /**
             * Encodes the specified JobBatch message. Does not implicitly {@link picket.v1.JobBatch.verify|verify} messages.
             * @param message JobBatch message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.JobBatch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a JobBatch message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.JobBatch & picket.v1.JobBatch.$Shape} JobBatch
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.JobBatch & picket.v1.JobBatch.$Shape;
        }

        namespace JobBatch {

            /** Properties of a JobBatch. */
            interface $Properties {

                /** JobBatch jobs */
                jobs?: picket.v1.Job.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a JobBatch. */
            type $Shape = {
              jobs?: picket.v1.Job.$Shape[];
              $unknowns?: Uint8Array[];
            };
        }

        /** Verdict enum. */
        enum Verdict {

            /** NOT_MEASURED value */
            NOT_MEASURED = 0,

            /** SUCCESS value */
            SUCCESS = 1,

            /** FAILURE value */
            FAILURE = 2,

            /** REJECTED value */
            REJECTED = 3
        }

        /**
         * Properties of a Result.
         * @deprecated Use picket.v1.Result.$Properties instead.
         */
        interface IResult extends picket.v1.Result.$Properties {
        }

        /** Represents a Result. */
        class Result {

            /**
             * Constructs a new Result.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Result.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Result run. */
            run: picket.v1.Run;

            /** Result verdict. */
            verdict: picket.v1.Verdict;

            /** Result reason. */
            reason: string;

            /** Result detail. */
            detail: string;

            /** Result lateMs. */
            lateMs: number;

            /** Result durationMs. */
            durationMs: number;

            /** Result series. */
            series: number[];

            /** Result values. */
            values: number[];

            /** Result excerpt. */
            excerpt: string;

            /** Result refusedCertificate. */
            refusedCertificate: picket.v1.Certificate;

            /**
             * Encodes the specified Result message. Does not implicitly {@link picket.v1.Result.verify|verify} messages.
             * @param message Result message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Result.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Result message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Result & picket.v1.Result.$Shape} Result
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Result & picket.v1.Result.$Shape;
        }

        namespace Result {

            /** Properties of a Result. */
            interface $Properties {

                /** Result run */
                run?: picket.v1.Run.$Properties;

                /** Result verdict */
                verdict?: picket.v1.Verdict;

                /** Result reason */
                reason?: string;

                /** Result detail */
                detail?: string;

                /** Result lateMs */
                lateMs?: number;

                /** Result durationMs */
                durationMs?: number;

                /** Result series */
                series?: number[];

                /** Result values */
                values?: number[];

                /** Result excerpt */
                excerpt?: string;

                /** Result refusedCertificate */
                refusedCertificate?: picket.v1.Certificate.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Result. */
            type $Shape = picket.v1.Result.$Properties;
        }

        /**
         * Properties of a Certificate.
         * @deprecated Use picket.v1.Certificate.$Properties instead.
         */
        interface ICertificate extends picket.v1.Certificate.$Properties {
        }

        /** Represents a Certificate. */
        class Certificate {

            /**
             * Constructs a new Certificate.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Certificate.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Certificate subject. */
            subject: string;

            /** Certificate issuer. */
            issuer: string;

            /** Certificate names. */
            names: string[];

            /** Certificate sha256. */
            sha256: string;

            /** Certificate expiryMs. */
            expiryMs: number;

            /**
             * Encodes the specified Certificate message. Does not implicitly {@link picket.v1.Certificate.verify|verify} messages.
             * @param message Certificate message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Certificate.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Certificate message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Certificate & picket.v1.Certificate.$Shape} Certificate
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Certificate & picket.v1.Certificate.$Shape;
        }

        namespace Certificate {

            /** Properties of a Certificate. */
            interface $Properties {

                /** Certificate subject */
                subject?: string;

                /** Certificate issuer */
                issuer?: string;

                /** Certificate names */
                names?: string[];

                /** Certificate sha256 */
                sha256?: string;

                /** Certificate expiryMs */
                expiryMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Certificate. */
            type $Shape = picket.v1.Certificate.$Properties;
        }

        /**
         * Properties of a Series.
         * @deprecated Use picket.v1.Series.$Properties instead.
         */
        interface ISeries extends picket.v1.Series.$Properties {
        }

        /** Represents a Series. */
        class Series {

            /**
             * Constructs a new Series.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Series.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Series name. */
            name: string;

            /** Series help. */
            help: string;

            /** Series labels. */
            labels: { [k: string]: string };

            /**
             * Encodes the specified Series message. Does not implicitly {@link picket.v1.Series.verify|verify} messages.
             * @param message Series message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Series.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Series message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Series & picket.v1.Series.$Shape} Series
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Series & picket.v1.Series.$Shape;
        }

        namespace Series {

            /** Properties of a Series. */
            interface $Properties {

                /** Series name */
                name?: string;

                /** Series help */
                help?: string;

                /** Series labels */
                labels?: { [k: string]: string };

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Series. */
            type $Shape = picket.v1.Series.$Properties;
        }

        /**
         * Properties of a ResultBatch.
         * @deprecated Use picket.v1.ResultBatch.$Properties instead.
         */
        interface IResultBatch extends picket.v1.ResultBatch.$Properties {
        }

        /** Represents a ResultBatch. */
        class ResultBatch {

            /**
             * Constructs a new ResultBatch.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ResultBatch.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ResultBatch prober. */
            prober: string;

            /** ResultBatch series. */
            series: picket.v1.Series[];

            /** ResultBatch results. */
            results: picket.v1.Result[];

            /**
             * Encodes the specified ResultBatch message. Does not implicitly {@link picket.v1.ResultBatch.verify|verify} messages.
             * @param message ResultBatch message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ResultBatch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ResultBatch message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ResultBatch & picket.v1.ResultBatch.$Shape} ResultBatch
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ResultBatch & picket.v1.ResultBatch.$Shape;
        }

        namespace ResultBatch {

            /** Properties of a ResultBatch. */
            interface $Properties {

                /** ResultBatch prober */
                prober?: string;

                /** ResultBatch series */
                series?: picket.v1.Series.$Properties[];

                /** ResultBatch results */
                results?: picket.v1.Result.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ResultBatch. */
            type $Shape = picket.v1.ResultBatch.$Properties;
        }

        /**
         * Properties of a SchedulerLease.
         * @deprecated Use picket.v1.SchedulerLease.$Properties instead.
         */
        interface ISchedulerLease extends picket.v1.SchedulerLease.$Properties {
        }

        /** Represents a SchedulerLease. */
        class SchedulerLease {

            /**
             * Constructs a new SchedulerLease.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.SchedulerLease.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** SchedulerLease holder. */
            holder: string;

            /** SchedulerLease scheduledThroughMs. */
            scheduledThroughMs: number;

            /** SchedulerLease firstRunsThroughMs. */
            firstRunsThroughMs: { [k: string]: number };

            /**
             * Encodes the specified SchedulerLease message. Does not implicitly {@link picket.v1.SchedulerLease.verify|verify} messages.
             * @param message SchedulerLease message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.SchedulerLease.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a SchedulerLease message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.SchedulerLease & picket.v1.SchedulerLease.$Shape} SchedulerLease
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.SchedulerLease & picket.v1.SchedulerLease.$Shape;
        }

        namespace SchedulerLease {

            /** Properties of a SchedulerLease. */
            interface $Properties {

                /** SchedulerLease holder */
                holder?: string;

                /** SchedulerLease scheduledThroughMs */
                scheduledThroughMs?: number;

                /** SchedulerLease firstRunsThroughMs */
                firstRunsThroughMs?: { [k: string]: number };

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a SchedulerLease. */
            type $Shape = picket.v1.SchedulerLease.$Properties;
        }

        /**
         * Properties of a ProberStatus.
         * @deprecated Use picket.v1.ProberStatus.$Properties instead.
         */
        interface IProberStatus extends picket.v1.ProberStatus.$Properties {
        }

        /** Represents a ProberStatus. */
        class ProberStatus {

            /**
             * Constructs a new ProberStatus.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ProberStatus.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ProberStatus prober. */
            prober: string;

            /** ProberStatus location. */
            location: string;

            /** ProberStatus modules. */
            modules: string[];

            /** ProberStatus scheduling. */
            scheduling: boolean;

            /** ProberStatus inFlight. */
            inFlight: number;

            /** ProberStatus capacity. */
            capacity: number;

            /** ProberStatus utilization. */
            utilization: number;

            /** ProberStatus maxLateMs. */
            maxLateMs: number;

            /** ProberStatus moduleFaults. */
            moduleFaults: picket.v1.ModuleFault[];

            /** ProberStatus guardedModules. */
            guardedModules: picket.v1.GuardedModule[];

            /** ProberStatus denyCidr. */
            denyCidr: string[];

            /** ProberStatus allowCidr. */
            allowCidr: string[];

            /** ProberStatus sealingKey. */
            sealingKey: string;

            /**
             * Encodes the specified ProberStatus message. Does not implicitly {@link picket.v1.ProberStatus.verify|verify} messages.
             * @param message ProberStatus message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ProberStatus.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ProberStatus message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ProberStatus & picket.v1.ProberStatus.$Shape} ProberStatus
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ProberStatus & picket.v1.ProberStatus.$Shape;
        }

        namespace ProberStatus {

            /** Properties of a ProberStatus. */
            interface $Properties {

                /** ProberStatus prober */
                prober?: string;

                /** ProberStatus location */
                location?: string;

                /** ProberStatus modules */
                modules?: string[];

                /** ProberStatus scheduling */
                scheduling?: boolean;

                /** ProberStatus inFlight */
                inFlight?: number;

                /** ProberStatus capacity */
                capacity?: number;

                /** ProberStatus utilization */
                utilization?: number;

                /** ProberStatus maxLateMs */
                maxLateMs?: number;

                /** ProberStatus moduleFaults */
                moduleFaults?: picket.v1.ModuleFault.$Properties[];

                /** ProberStatus guardedModules */
                guardedModules?: picket.v1.GuardedModule.$Properties[];

                /** ProberStatus denyCidr */
                denyCidr?: string[];

                /** ProberStatus allowCidr */
                allowCidr?: string[];

                /** ProberStatus sealingKey */
                sealingKey?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ProberStatus. */
            type $Shape = picket.v1.ProberStatus.$Properties;
        }

        /**
         * Properties of a ModuleFault.
         * @deprecated Use picket.v1.ModuleFault.$Properties instead.
         */
        interface IModuleFault extends picket.v1.ModuleFault.$Properties {
        }

        /** Represents a ModuleFault. */
        class ModuleFault {

            /**
             * Constructs a new ModuleFault.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ModuleFault.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ModuleFault module. */
            module: string;

            /** ModuleFault message. */
            message: string;

            /**
             * Encodes the specified ModuleFault message. Does not implicitly {@link picket.v1.ModuleFault.verify|verify} messages.
             * @param message ModuleFault message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ModuleFault.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ModuleFault message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ModuleFault & picket.v1.ModuleFault.$Shape} ModuleFault
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ModuleFault & picket.v1.ModuleFault.$Shape;
        }

        namespace ModuleFault {

            /** Properties of a ModuleFault. */
            interface $Properties {

                /** ModuleFault module */
                module?: string;

                /** ModuleFault message */
                message?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ModuleFault. */
            type $Shape = picket.v1.ModuleFault.$Properties;
        }

        /**
         * Properties of a GuardedModule.
         * @deprecated Use picket.v1.GuardedModule.$Properties instead.
         */
        interface IGuardedModule extends picket.v1.GuardedModule.$Properties {
        }

        /** Represents a GuardedModule. */
        class GuardedModule {

            /**
             * Constructs a new GuardedModule.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.GuardedModule.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** GuardedModule name. */
            name: string;

            /** GuardedModule grantedTo. */
            grantedTo: string[];

            /**
             * Encodes the specified GuardedModule message. Does not implicitly {@link picket.v1.GuardedModule.verify|verify} messages.
             * @param message GuardedModule message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.GuardedModule.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a GuardedModule message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.GuardedModule & picket.v1.GuardedModule.$Shape} GuardedModule
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.GuardedModule & picket.v1.GuardedModule.$Shape;
        }

        namespace GuardedModule {

            /** Properties of a GuardedModule. */
            interface $Properties {

                /** GuardedModule name */
                name?: string;

                /** GuardedModule grantedTo */
                grantedTo?: string[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a GuardedModule. */
            type $Shape = picket.v1.GuardedModule.$Properties;
        }
    }
}
