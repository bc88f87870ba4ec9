/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_probes"] || ($protobuf.roots["picket_probes"] = {});

export const picket = $root.picket = (() => {

    /**
     * Namespace picket.
     * @exports picket
     * @namespace
     */
    const picket = {};

    picket.v1 = (function() {

        /**
         * Namespace v1.
         * @memberof picket
         * @namespace
         */
        const v1 = {};

        v1.Check = (function() {

            /**
             * Properties of a Check.
             * @typedef {Object} picket.v1.Check.$Properties
             * @property {picket.v1.Owner.$Properties} [owner] Check owner
             * @property {string} [location] Check location
             * @property {number} [intervalMs] Check intervalMs
             * @property {picket.v1.Task.$Properties} [task] Check task
             * @property {Object.<string,string>} [labels] Check labels
             * @property {Array.<picket.v1.RelabelRule.$Properties>} [metricRelabelings] Check metricRelabelings
             * @property {picket.v1.Limits.$Properties} [limits] Check limits
             * @property {string} [specHash] Check specHash
             * @property {number} [quorum] Check quorum
             * @property {number} [objective] Check objective
             * @property {string} [probeLabels] Check probeLabels
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Check.
             * @memberof picket.v1
             * @interface ICheck
             * @augments picket.v1.Check.$Properties
             * @deprecated Use picket.v1.Check.$Properties instead.
             */

            /**
             * Shape of a Check.
             * @typedef {{
             *   owner?: picket.v1.Owner.$Shape;
             *   location?: string;
             *   intervalMs?: number;
             *   task?: picket.v1.Task.$Shape;
             *   labels?: Object.<string,string>;
             *   metricRelabelings?: Array.<picket.v1.RelabelRule.$Shape>;
             *   limits?: picket.v1.Limits.$Shape;
             *   specHash?: string;
             *   quorum?: number;
             *   objective?: number;
             *   probeLabels?: string;
             *   $unknowns?: Array.<Uint8Array>;
             * }} picket.v1.Check.$Shape
             */

            /**
             * Constructs a new Check.
             * @memberof picket.v1
             * @classdesc Represents a Check.
             * @constructor
             * @param {picket.v1.Check.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Check = function (properties) {
                this.labels = {};
                this.metricRelabelings = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Check owner.
             * @member {picket.v1.Owner} owner
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.owner = null;

            /**
             * Check location.
             * @member {string} location
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.location = "";

            /**
             * Check intervalMs.
             * @member {number} intervalMs
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.intervalMs = 0;

            /**
             * Check task.
             * @member {picket.v1.Task} task
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.task = null;

            /**
             * Check labels.
             * @member {Object.<string,string>} labels
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.labels = $util.emptyObject;

            /**
             * Check metricRelabelings.
             * @member {Array.<picket.v1.RelabelRule>} metricRelabelings
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.metricRelabelings = $util.emptyArray;

            /**
             * Check limits.
             * @member {picket.v1.Limits} limits
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.limits = null;

            /**
             * Check specHash.
             * @member {string} specHash
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.specHash = "";

            /**
             * Check quorum.
             * @member {number} quorum
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.quorum = 0;

            /**
             * Check objective.
             * @member {number} objective
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.objective = 0;

            /**
             * Check probeLabels.
             * @member {string} probeLabels
             * @memberof picket.v1.Check
             * @instance
             */
            Check.prototype.probeLabels = "";

            /**
             * Encodes the specified Check message. Does not implicitly {@link picket.v1.Check.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Check
             * @static
             * @param {picket.v1.Check.$Properties} message Check message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Check.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.owner != null && $Object.hasOwnProperty.call(message, "owner"))
                    $root.picket.v1.Owner.encode(message.owner, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.location != null && $Object.hasOwnProperty.call(message, "location") && message.location !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.location);
                if (message.intervalMs != null && $Object.hasOwnProperty.call(message, "intervalMs") && message.intervalMs !== 0)
                    writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.intervalMs);
                if (message.task != null && $Object.hasOwnProperty.call(message, "task"))
                    $root.picket.v1.Task.encode(message.task, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                if (message.labels != null && $Object.hasOwnProperty.call(message, "labels"))
                    for (let keys = $Object.keys(message.labels), i = 0; i < keys.length; ++i)
                        writer.uint32(/* id 5, wireType 2 =*/42).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.labels[keys[i]]).ldelim();
                if (message.metricRelabelings != null && message.metricRelabelings.length)
                    for (let i = 0; i < message.metricRelabelings.length; ++i)
                        $root.picket.v1.RelabelRule.encode(message.metricRelabelings[i], writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                if (message.limits != null && $Object.hasOwnProperty.call(message, "limits"))
                    $root.picket.v1.Limits.encode(message.limits, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                if (message.specHash != null && $Object.hasOwnProperty.call(message, "specHash") && message.specHash !== "")
                    writer.uint32(/* id 8, wireType 2 =*/66).string(message.specHash);
                if (message.quorum != null && $Object.hasOwnProperty.call(message, "quorum") && message.quorum !== 0)
                    writer.uint32(/* id 9, wireType 0 =*/72).uint32(message.quorum);
                if (message.objective != null && $Object.hasOwnProperty.call(message, "objective") && !$Object.is(message.objective, 0))
                    writer.uint32(/* id 10, wireType 1 =*/81).double(message.objective);
                if (message.probeLabels != null && $Object.hasOwnProperty.call(message, "probeLabels") && message.probeLabels !== "")
                    writer.uint32(/* id 11, wireType 2 =*/90).string(message.probeLabels);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Check message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Check
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Check & picket.v1.Check.$Shape} Check
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Check.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, key, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Check();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            message.owner = $root.picket.v1.Owner.decode(reader, reader.size(), $undefined, _depth + 1, message.owner);
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.location = value;
                            else
                                delete message.location;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.intervalMs = value;
                            else
                                delete message.intervalMs;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            message.task = $root.picket.v1.Task.decode(reader, reader.size(), $undefined, _depth + 1, message.task);
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if (message.labels === $util.emptyObject)
                                message.labels = {};
                            let end2 = reader.size() + reader.pos;
                            if (end2 > reader.len)
                                throw $RangeError("index out of range");
                            reader.len = end2;
                            key = "";
                            value = "";
                            while (reader.pos < end2) {
                                let tag2 = reader.tag();
                                wireType = tag2 & 7;
                                switch (tag2 >>>= 3) {
                                case 1:
                                    if (wireType !== 2)
                                        break;
                                    key = reader.stringVerify();
                                    continue;
                                case 2:
                                    if (wireType !== 2)
                                        break;
                                    value = reader.stringVerify();
                                    continue;
                                }
                                reader.skipType(wireType, _depth, tag2);
                            }
                            if (reader.pos !== end2)
                                throw $RangeError("index out of range");
                            reader.len = end;
                            if (key === "__proto__")
                                $util.makeProp(message.labels, key);
                            message.labels[key] = value;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if (!(message.metricRelabelings && message.metricRelabelings.length))
                                message.metricRelabelings = [];
                            message.metricRelabelings.push($root.picket.v1.RelabelRule.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            message.limits = $root.picket.v1.Limits.decode(reader, reader.size(), $undefined, _depth + 1, message.limits);
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.specHash = value;
                            else
                                delete message.specHash;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.quorum = value;
                            else
                                delete message.quorum;
                            continue;
                        }
                    case 10: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.objective = value;
                            else
                                delete message.objective;
                            continue;
                        }
                    case 11: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.probeLabels = value;
                            else
                                delete message.probeLabels;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Check;
        })();

        v1.Owner = (function() {

            /**
             * Properties of an Owner.
             * @typedef {Object} picket.v1.Owner.$Properties
             * @property {string} [kind] Owner kind
             * @property {string} [namespace] Owner namespace
             * @property {string} [name] Owner name
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an Owner.
             * @memberof picket.v1
             * @interface IOwner
             * @augments picket.v1.Owner.$Properties
             * @deprecated Use picket.v1.Owner.$Properties instead.
             */

            /**
             * Shape of an Owner.
             * @typedef {picket.v1.Owner.$Properties} picket.v1.Owner.$Shape
             */

            /**
             * Constructs a new Owner.
             * @memberof picket.v1
             * @classdesc Represents an Owner.
             * @constructor
             * @param {picket.v1.Owner.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Owner = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Owner kind.
             * @member {string} kind
             * @memberof picket.v1.Owner
             * @instance
             */
            Owner.prototype.kind = "";

            /**
             * Owner namespace.
             * @member {string} namespace
             * @memberof picket.v1.Owner
             * @instance
             */
            Owner.prototype.namespace = "";

            /**
             * Owner name.
             * @member {string} name
             * @memberof picket.v1.Owner
             * @instance
             */
            Owner.prototype.name = "";

            /**
             * Encodes the specified Owner message. Does not implicitly {@link picket.v1.Owner.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Owner
             * @static
             * @param {picket.v1.Owner.$Properties} message Owner message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Owner.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.kind);
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.namespace);
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.name);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an Owner message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Owner
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Owner & picket.v1.Owner.$Shape} Owner
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Owner.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Owner();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.kind = value;
                            else
                                delete message.kind;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Owner;
        })();

        v1.Task = (function() {

            /**
             * Properties of a Task.
             * @typedef {Object} picket.v1.Task.$Properties
             * @property {string} [target] Task target
             * @property {string} [module] Task module
             * @property {Object.<string,string>} [params] Task params
             * @property {number} [timeoutMs] Task timeoutMs
             * @property {picket.v1.Handler.$Properties} [handler] Task handler
             * @property {boolean|null} [trusted] Task trusted
             * @property {string|null} [tenant] Task tenant
             * @property {picket.v1.TeamModuleReference.$Properties} [teamModule] Task teamModule
             * @property {"trusted"|"tenant"} [origin] Task origin
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Task.
             * @memberof picket.v1
             * @interface ITask
             * @augments picket.v1.Task.$Properties
             * @deprecated Use picket.v1.Task.$Properties instead.
             */

            /**
             * Narrowed shape of a Task.
             * @typedef {{
             *   target?: string;
             *   module?: string;
             *   params?: Object.<string,string>;
             *   timeoutMs?: number;
             *   handler?: picket.v1.Handler.$Shape;
             *   trusted?: boolean|null;
             *   tenant?: string|null;
             *   teamModule?: picket.v1.TeamModuleReference.$Shape;
             *   $unknowns?: Array.<Uint8Array>;
             * } & (
             *   ({ origin?: undefined; trusted?: null; tenant?: null }|{ origin?: "trusted"; trusted: boolean; tenant?: null }|{ origin?: "tenant"; trusted?: null; tenant: string })
             * )} picket.v1.Task.$Shape
             */

            /**
             * Constructs a new Task.
             * @memberof picket.v1
             * @classdesc Represents a Task.
             * @constructor
             * @param {picket.v1.Task.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Task = function (properties) {
                this.params = {};
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Task target.
             * @member {string} target
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.target = "";

            /**
             * Task module.
             * @member {string} module
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.module = "";

            /**
             * Task params.
             * @member {Object.<string,string>} params
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.params = $util.emptyObject;

            /**
             * Task timeoutMs.
             * @member {number} timeoutMs
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.timeoutMs = 0;

            /**
             * Task handler.
             * @member {picket.v1.Handler} handler
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.handler = null;

            /**
             * Task trusted.
             * @member {boolean|null} trusted
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.trusted = null;

            /**
             * Task tenant.
             * @member {string|null} tenant
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.tenant = null;

            /**
             * Task teamModule.
             * @member {picket.v1.TeamModuleReference} teamModule
             * @memberof picket.v1.Task
             * @instance
             */
            Task.prototype.teamModule = null;

            // OneOf field names bound to virtual getters and setters
            let $oneOfFields;

            /**
             * Task origin.
             * @member {"trusted"|"tenant"|undefined} origin
             * @memberof picket.v1.Task
             * @instance
             */
            $Object.defineProperty(Task.prototype, "origin", {
                get: $util.oneOfGetter($oneOfFields = ["trusted", "tenant"]),
                set: $util.oneOfSetter($oneOfFields)
            });

            /**
             * Encodes the specified Task message. Does not implicitly {@link picket.v1.Task.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Task
             * @static
             * @param {picket.v1.Task.$Properties} message Task message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Task.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.target != null && $Object.hasOwnProperty.call(message, "target") && message.target !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.target);
                if (message.module != null && $Object.hasOwnProperty.call(message, "module") && message.module !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.module);
                if (message.params != null && $Object.hasOwnProperty.call(message, "params"))
                    for (let keys = $Object.keys(message.params), i = 0; i < keys.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.params[keys[i]]).ldelim();
                if (message.timeoutMs != null && $Object.hasOwnProperty.call(message, "timeoutMs") && message.timeoutMs !== 0)
                    writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.timeoutMs);
                if (message.handler != null && $Object.hasOwnProperty.call(message, "handler"))
                    $root.picket.v1.Handler.encode(message.handler, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                if (message.trusted != null && $Object.hasOwnProperty.call(message, "trusted"))
                    writer.uint32(/* id 6, wireType 0 =*/48).bool(message.trusted);
                if (message.tenant != null && $Object.hasOwnProperty.call(message, "tenant"))
                    writer.uint32(/* id 7, wireType 2 =*/58).string(message.tenant);
                if (message.teamModule != null && $Object.hasOwnProperty.call(message, "teamModule"))
                    $root.picket.v1.TeamModuleReference.encode(message.teamModule, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Task message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Task
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Task & picket.v1.Task.$Shape} Task
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Task.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, key, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Task();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.target = value;
                            else
                                delete message.target;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.module = value;
                            else
                                delete message.module;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (message.params === $util.emptyObject)
                                message.params = {};
                            let end2 = reader.size() + reader.pos;
                            if (end2 > reader.len)
                                throw $RangeError("index out of range");
                            reader.len = end2;
                            key = "";
                            value = "";
                            while (reader.pos < end2) {
                                let tag2 = reader.tag();
                                wireType = tag2 & 7;
                                switch (tag2 >>>= 3) {
                                case 1:
                                    if (wireType !== 2)
                                        break;
                                    key = reader.stringVerify();
                                    continue;
                                case 2:
                                    if (wireType !== 2)
                                        break;
                                    value = reader.stringVerify();
                                    continue;
                                }
                                reader.skipType(wireType, _depth, tag2);
                            }
                            if (reader.pos !== end2)
                                throw $RangeError("index out of range");
                            reader.len = end;
                            if (key === "__proto__")
                                $util.makeProp(message.params, key);
                            message.params[key] = value;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.timeoutMs = value;
                            else
                                delete message.timeoutMs;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            message.handler = $root.picket.v1.Handler.decode(reader, reader.size(), $undefined, _depth + 1, message.handler);
                            continue;
                        }
                    case 6: {
                            if (wireType !== 0)
                                break;
                            message.trusted = reader.bool();
                            message.origin = "trusted";
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            message.tenant = reader.stringVerify();
                            message.origin = "tenant";
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            message.teamModule = $root.picket.v1.TeamModuleReference.decode(reader, reader.size(), $undefined, _depth + 1, message.teamModule);
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Task;
        })();

        v1.TeamModuleReference = (function() {

            /**
             * Properties of a TeamModuleReference.
             * @typedef {Object} picket.v1.TeamModuleReference.$Properties
             * @property {string} [namespace] TeamModuleReference namespace
             * @property {string} [version] TeamModuleReference version
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a TeamModuleReference.
             * @memberof picket.v1
             * @interface ITeamModuleReference
             * @augments picket.v1.TeamModuleReference.$Properties
             * @deprecated Use picket.v1.TeamModuleReference.$Properties instead.
             */

            /**
             * Shape of a TeamModuleReference.
             * @typedef {picket.v1.TeamModuleReference.$Properties} picket.v1.TeamModuleReference.$Shape
             */

            /**
             * Constructs a new TeamModuleReference.
             * @memberof picket.v1
             * @classdesc Represents a TeamModuleReference.
             * @constructor
             * @param {picket.v1.TeamModuleReference.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const TeamModuleReference = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * TeamModuleReference namespace.
             * @member {string} namespace
             * @memberof picket.v1.TeamModuleReference
             * @instance
             */
            TeamModuleReference.prototype.namespace = "";

            /**
             * TeamModuleReference version.
             * @member {string} version
             * @memberof picket.v1.TeamModuleReference
             * @instance
             */
            TeamModuleReference.prototype.version = "";

            /**
             * Encodes the specified TeamModuleReference message. Does not implicitly {@link picket.v1.TeamModuleReference.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.TeamModuleReference
             * @static
             * @param {picket.v1.TeamModuleReference.$Properties} message TeamModuleReference message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            TeamModuleReference.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.namespace);
                if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.version);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a TeamModuleReference message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.TeamModuleReference
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.TeamModuleReference & picket.v1.TeamModuleReference.$Shape} TeamModuleReference
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            TeamModuleReference.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.TeamModuleReference();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.version = value;
                            else
                                delete message.version;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return TeamModuleReference;
        })();

        v1.TeamModule = (function() {

            /**
             * Properties of a TeamModule.
             * @typedef {Object} picket.v1.TeamModule.$Properties
             * @property {string} [namespace] TeamModule namespace
             * @property {string} [name] TeamModule name
             * @property {string} [version] TeamModule version
             * @property {string} [problem] TeamModule problem
             * @property {picket.v1.Sealed.$Properties} [sealed] TeamModule sealed
             * @property {Array.<string>} [secretNames] TeamModule secretNames
             * @property {string} [secretsVersion] TeamModule secretsVersion
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a TeamModule.
             * @memberof picket.v1
             * @interface ITeamModule
             * @augments picket.v1.TeamModule.$Properties
             * @deprecated Use picket.v1.TeamModule.$Properties instead.
             */

            /**
             * Shape of a TeamModule.
             * @typedef {picket.v1.TeamModule.$Properties} picket.v1.TeamModule.$Shape
             */

            /**
             * Constructs a new TeamModule.
             * @memberof picket.v1
             * @classdesc Represents a TeamModule.
             * @constructor
             * @param {picket.v1.TeamModule.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const TeamModule = function (properties) {
                this.secretNames = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * TeamModule namespace.
             * @member {string} namespace
             * @memberof picket.v1.TeamModule
             * @instance
             */
            TeamModule.prototype.namespace = "";

            /**
             * TeamModule name.
             * @member {string} name
             * @memberof picket.v1.TeamModule
             * @instance
             */
            TeamModule.prototype.name = "";

            /**
             * TeamModule version.
             * @member {string} version
             * @memberof picket.v1.TeamModule
             * @instance
             */
            TeamModule.prototype.version = "";

            /**
             * TeamModule problem.
             * @member {string} problem
             * @memberof picket.v1.TeamModule
             * @instance
             */
            TeamModule.prototype.problem = "";

            /**
             * TeamModule sealed.
             * @member {picket.v1.Sealed} sealed
             * @memberof picket.v1.TeamModule
             * @instance
             */
            TeamModule.prototype.sealed = null;

            /**
             * TeamModule secretNames.
             * @member {Array.<string>} secretNames
             * @memberof picket.v1.TeamModule
             * @instance
             */
            TeamModule.prototype.secretNames = $util.emptyArray;

            /**
             * TeamModule secretsVersion.
             * @member {string} secretsVersion
             * @memberof picket.v1.TeamModule
             * @instance
             */
            TeamModule.prototype.secretsVersion = "";

            /**
             * Encodes the specified TeamModule message. Does not implicitly {@link picket.v1.TeamModule.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.TeamModule
             * @static
             * @param {picket.v1.TeamModule.$Properties} message TeamModule message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            TeamModule.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.namespace);
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.name);
                if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.version);
                if (message.problem != null && $Object.hasOwnProperty.call(message, "problem") && message.problem !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.problem);
                if (message.sealed != null && $Object.hasOwnProperty.call(message, "sealed"))
                    $root.picket.v1.Sealed.encode(message.sealed, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                if (message.secretNames != null && message.secretNames.length)
                    for (let i = 0; i < message.secretNames.length; ++i)
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.secretNames[i]);
                if (message.secretsVersion != null && $Object.hasOwnProperty.call(message, "secretsVersion") && message.secretsVersion !== "")
                    writer.uint32(/* id 7, wireType 2 =*/58).string(message.secretsVersion);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a TeamModule message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.TeamModule
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.TeamModule & picket.v1.TeamModule.$Shape} TeamModule
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            TeamModule.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.TeamModule();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.version = value;
                            else
                                delete message.version;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.problem = value;
                            else
                                delete message.problem;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            message.sealed = $root.picket.v1.Sealed.decode(reader, reader.size(), $undefined, _depth + 1, message.sealed);
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if (!(message.secretNames && message.secretNames.length))
                                message.secretNames = [];
                            message.secretNames.push(reader.stringVerify());
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.secretsVersion = value;
                            else
                                delete message.secretsVersion;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return TeamModule;
        })();

        v1.Sealed = (function() {

            /**
             * Properties of a Sealed.
             * @typedef {Object} picket.v1.Sealed.$Properties
             * @property {string} [sender] Sealed sender
             * @property {Uint8Array} [content] Sealed content
             * @property {Object.<string,Uint8Array>} [keys] Sealed keys
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Sealed.
             * @memberof picket.v1
             * @interface ISealed
             * @augments picket.v1.Sealed.$Properties
             * @deprecated Use picket.v1.Sealed.$Properties instead.
             */

            /**
             * Shape of a Sealed.
             * @typedef {picket.v1.Sealed.$Properties} picket.v1.Sealed.$Shape
             */

            /**
             * Constructs a new Sealed.
             * @memberof picket.v1
             * @classdesc Represents a Sealed.
             * @constructor
             * @param {picket.v1.Sealed.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Sealed = function (properties) {
                this.keys = {};
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Sealed sender.
             * @member {string} sender
             * @memberof picket.v1.Sealed
             * @instance
             */
            Sealed.prototype.sender = "";

            /**
             * Sealed content.
             * @member {Uint8Array} content
             * @memberof picket.v1.Sealed
             * @instance
             */
            Sealed.prototype.content = $util.newBuffer([]);

            /**
             * Sealed keys.
             * @member {Object.<string,Uint8Array>} keys
             * @memberof picket.v1.Sealed
             * @instance
             */
            Sealed.prototype.keys = $util.emptyObject;

            /**
             * Encodes the specified Sealed message. Does not implicitly {@link picket.v1.Sealed.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Sealed
             * @static
             * @param {picket.v1.Sealed.$Properties} message Sealed message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Sealed.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.sender != null && $Object.hasOwnProperty.call(message, "sender") && message.sender !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.sender);
                if (message.content != null && $Object.hasOwnProperty.call(message, "content") && message.content.length)
                    writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.content);
                if (message.keys != null && $Object.hasOwnProperty.call(message, "keys"))
                    for (let keys = $Object.keys(message.keys), i = 0; i < keys.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).bytes(message.keys[keys[i]]).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Sealed message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Sealed
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Sealed & picket.v1.Sealed.$Shape} Sealed
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Sealed.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, key, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Sealed();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.sender = value;
                            else
                                delete message.sender;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.bytes()).length)
                                message.content = value;
                            else
                                delete message.content;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (message.keys === $util.emptyObject)
                                message.keys = {};
                            let end2 = reader.size() + reader.pos;
                            if (end2 > reader.len)
                                throw $RangeError("index out of range");
                            reader.len = end2;
                            key = "";
                            value = [];
                            while (reader.pos < end2) {
                                let tag2 = reader.tag();
                                wireType = tag2 & 7;
                                switch (tag2 >>>= 3) {
                                case 1:
                                    if (wireType !== 2)
                                        break;
                                    key = reader.stringVerify();
                                    continue;
                                case 2:
                                    if (wireType !== 2)
                                        break;
                                    value = reader.bytes();
                                    continue;
                                }
                                reader.skipType(wireType, _depth, tag2);
                            }
                            if (reader.pos !== end2)
                                throw $RangeError("index out of range");
                            reader.len = end;
                            if (key === "__proto__")
                                $util.makeProp(message.keys, key);
                            message.keys[key] = value;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Sealed;
        })();

        v1.Handler = (function() {

            /**
             * Properties of a Handler.
             * @typedef {Object} picket.v1.Handler.$Properties
             * @property {string} [host] Handler host
             * @property {number} [port] Handler port
             * @property {picket.v1.Handler.HttpGet.$Properties|null} [httpGet] Handler httpGet
             * @property {picket.v1.Handler.TcpSocket.$Properties|null} [tcpSocket] Handler tcpSocket
             * @property {picket.v1.Handler.Grpc.$Properties|null} [grpc] Handler grpc
             * @property {"httpGet"|"tcpSocket"|"grpc"} [action] Handler action
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Handler.
             * @memberof picket.v1
             * @interface IHandler
             * @augments picket.v1.Handler.$Properties
             * @deprecated Use picket.v1.Handler.$Properties instead.
             */

            /**
             * Narrowed shape of a Handler.
             * @typedef {{
             *   host?: string;
             *   port?: number;
             *   httpGet?: picket.v1.Handler.HttpGet.$Shape|null;
             *   tcpSocket?: picket.v1.Handler.TcpSocket.$Shape|null;
             *   grpc?: picket.v1.Handler.Grpc.$Shape|null;
             *   $unknowns?: Array.<Uint8Array>;
             * } & (
             *   ({ action?: undefined; httpGet?: null; tcpSocket?: null; grpc?: null }|{ action?: "httpGet"; httpGet: picket.v1.Handler.HttpGet.$Shape; tcpSocket?: null; grpc?: null }|{ action?: "tcpSocket"; httpGet?: null; tcpSocket: picket.v1.Handler.TcpSocket.$Shape; grpc?: null }|{ action?: "grpc"; httpGet?: null; tcpSocket?: null; grpc: picket.v1.Handler.Grpc.$Shape })
             * )} picket.v1.Handler.$Shape
             */

            /**
             * Constructs a new Handler.
             * @memberof picket.v1
             * @classdesc Represents a Handler.
             * @constructor
             * @param {picket.v1.Handler.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Handler = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Handler host.
             * @member {string} host
             * @memberof picket.v1.Handler
             * @instance
             */
            Handler.prototype.host = "";

            /**
             * Handler port.
             * @member {number} port
             * @memberof picket.v1.Handler
             * @instance
             */
            Handler.prototype.port = 0;

            /**
             * Handler httpGet.
             * @member {picket.v1.Handler.HttpGet|null} httpGet
             * @memberof picket.v1.Handler
             * @instance
             */
            Handler.prototype.httpGet = null;

            /**
             * Handler tcpSocket.
             * @member {picket.v1.Handler.TcpSocket|null} tcpSocket
             * @memberof picket.v1.Handler
             * @instance
             */
            Handler.prototype.tcpSocket = null;

            /**
             * Handler grpc.
             * @member {picket.v1.Handler.Grpc|null} grpc
             * @memberof picket.v1.Handler
             * @instance
             */
            Handler.prototype.grpc = null;

            // OneOf field names bound to virtual getters and setters
            let $oneOfFields;

            /**
             * Handler action.
             * @member {"httpGet"|"tcpSocket"|"grpc"|undefined} action
             * @memberof picket.v1.Handler
             * @instance
             */
            $Object.defineProperty(Handler.prototype, "action", {
                get: $util.oneOfGetter($oneOfFields = ["httpGet", "tcpSocket", "grpc"]),
                set: $util.oneOfSetter($oneOfFields)
            });

            /**
             * Encodes the specified Handler message. Does not implicitly {@link picket.v1.Handler.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Handler
             * @static
             * @param {picket.v1.Handler.$Properties} message Handler message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Handler.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.host != null && $Object.hasOwnProperty.call(message, "host") && message.host !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.host);
                if (message.port != null && $Object.hasOwnProperty.call(message, "port") && message.port !== 0)
                    writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.port);
                if (message.httpGet != null && $Object.hasOwnProperty.call(message, "httpGet"))
                    $root.picket.v1.Handler.HttpGet.encode(message.httpGet, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                if (message.tcpSocket != null && $Object.hasOwnProperty.call(message, "tcpSocket"))
                    $root.picket.v1.Handler.TcpSocket.encode(message.tcpSocket, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                if (message.grpc != null && $Object.hasOwnProperty.call(message, "grpc"))
                    $root.picket.v1.Handler.Grpc.encode(message.grpc, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Handler message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Handler
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Handler & picket.v1.Handler.$Shape} Handler
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Handler.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Handler();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.host = value;
                            else
                                delete message.host;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.port = value;
                            else
                                delete message.port;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            message.httpGet = $root.picket.v1.Handler.HttpGet.decode(reader, reader.size(), $undefined, _depth + 1, message.httpGet);
                            message.action = "httpGet";
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            message.tcpSocket = $root.picket.v1.Handler.TcpSocket.decode(reader, reader.size(), $undefined, _depth + 1, message.tcpSocket);
                            message.action = "tcpSocket";
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            message.grpc = $root.picket.v1.Handler.Grpc.decode(reader, reader.size(), $undefined, _depth + 1, message.grpc);
                            message.action = "grpc";
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            Handler.HttpGet = (function() {

                /**
                 * Properties of a HttpGet.
                 * @typedef {Object} picket.v1.Handler.HttpGet.$Properties
                 * @property {boolean} [tls] HttpGet tls
                 * @property {string} [path] HttpGet path
                 * @property {Array.<picket.v1.Handler.Header.$Properties>} [headers] HttpGet headers
                 * @property {string} [userAgent] HttpGet userAgent
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a HttpGet.
                 * @memberof picket.v1.Handler
                 * @interface IHttpGet
                 * @augments picket.v1.Handler.HttpGet.$Properties
                 * @deprecated Use picket.v1.Handler.HttpGet.$Properties instead.
                 */

                /**
                 * Shape of a HttpGet.
                 * @typedef {picket.v1.Handler.HttpGet.$Properties} picket.v1.Handler.HttpGet.$Shape
                 */

                /**
                 * Constructs a new HttpGet.
                 * @memberof picket.v1.Handler
                 * @classdesc Represents a HttpGet.
                 * @constructor
                 * @param {picket.v1.Handler.HttpGet.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const HttpGet = function (properties) {
                    this.headers = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * HttpGet tls.
                 * @member {boolean} tls
                 * @memberof picket.v1.Handler.HttpGet
                 * @instance
                 */
                HttpGet.prototype.tls = false;

                /**
                 * HttpGet path.
                 * @member {string} path
                 * @memberof picket.v1.Handler.HttpGet
                 * @instance
                 */
                HttpGet.prototype.path = "";

                /**
                 * HttpGet headers.
                 * @member {Array.<picket.v1.Handler.Header>} headers
                 * @memberof picket.v1.Handler.HttpGet
                 * @instance
                 */
                HttpGet.prototype.headers = $util.emptyArray;

                /**
                 * HttpGet userAgent.
                 * @member {string} userAgent
                 * @memberof picket.v1.Handler.HttpGet
                 * @instance
                 */
                HttpGet.prototype.userAgent = "";

                /**
                 * Encodes the specified HttpGet message. Does not implicitly {@link picket.v1.Handler.HttpGet.verify|verify} messages.
                 * @function encode
                 * @memberof picket.v1.Handler.HttpGet
                 * @static
                 * @param {picket.v1.Handler.HttpGet.$Properties} message HttpGet message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                HttpGet.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.tls != null && $Object.hasOwnProperty.call(message, "tls") && message.tls !== false)
                        writer.uint32(/* id 1, wireType 0 =*/8).bool(message.tls);
                    if (message.path != null && $Object.hasOwnProperty.call(message, "path") && message.path !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.path);
                    if (message.headers != null && message.headers.length)
                        for (let i = 0; i < message.headers.length; ++i)
                            $root.picket.v1.Handler.Header.encode(message.headers[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.userAgent != null && $Object.hasOwnProperty.call(message, "userAgent") && message.userAgent !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.userAgent);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a HttpGet message from the specified reader or buffer.
                 * @function decode
                 * @memberof picket.v1.Handler.HttpGet
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.HttpGet & picket.v1.Handler.HttpGet.$Shape} HttpGet
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                HttpGet.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.picket.v1.Handler.HttpGet();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.tls = value;
                                else
                                    delete message.tls;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.path = value;
                                else
                                    delete message.path;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.headers && message.headers.length))
                                    message.headers = [];
                                message.headers.push($root.picket.v1.Handler.Header.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.userAgent = value;
                                else
                                    delete message.userAgent;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return HttpGet;
            })();

            Handler.Header = (function() {

                /**
                 * Properties of a Header.
                 * @typedef {Object} picket.v1.Handler.Header.$Properties
                 * @property {string} [name] Header name
                 * @property {string} [value] Header value
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Header.
                 * @memberof picket.v1.Handler
                 * @interface IHeader
                 * @augments picket.v1.Handler.Header.$Properties
                 * @deprecated Use picket.v1.Handler.Header.$Properties instead.
                 */

                /**
                 * Shape of a Header.
                 * @typedef {picket.v1.Handler.Header.$Properties} picket.v1.Handler.Header.$Shape
                 */

                /**
                 * Constructs a new Header.
                 * @memberof picket.v1.Handler
                 * @classdesc Represents a Header.
                 * @constructor
                 * @param {picket.v1.Handler.Header.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Header = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Header name.
                 * @member {string} name
                 * @memberof picket.v1.Handler.Header
                 * @instance
                 */
                Header.prototype.name = "";

                /**
                 * Header value.
                 * @member {string} value
                 * @memberof picket.v1.Handler.Header
                 * @instance
                 */
                Header.prototype.value = "";

                /**
                 * Encodes the specified Header message. Does not implicitly {@link picket.v1.Handler.Header.verify|verify} messages.
                 * @function encode
                 * @memberof picket.v1.Handler.Header
                 * @static
                 * @param {picket.v1.Handler.Header.$Properties} message Header message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Header.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.value != null && $Object.hasOwnProperty.call(message, "value") && message.value !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.value);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Header message from the specified reader or buffer.
                 * @function decode
                 * @memberof picket.v1.Handler.Header
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.Header & picket.v1.Handler.Header.$Shape} Header
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Header.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.picket.v1.Handler.Header();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.name = value;
                                else
                                    delete message.name;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.value = value;
                                else
                                    delete message.value;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Header;
            })();

            Handler.TcpSocket = (function() {

                /**
                 * Properties of a TcpSocket.
                 * @typedef {Object} picket.v1.Handler.TcpSocket.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a TcpSocket.
                 * @memberof picket.v1.Handler
                 * @interface ITcpSocket
                 * @augments picket.v1.Handler.TcpSocket.$Properties
                 * @deprecated Use picket.v1.Handler.TcpSocket.$Properties instead.
                 */

                /**
                 * Shape of a TcpSocket.
                 * @typedef {picket.v1.Handler.TcpSocket.$Properties} picket.v1.Handler.TcpSocket.$Shape
                 */

                /**
                 * Constructs a new TcpSocket.
                 * @memberof picket.v1.Handler
                 * @classdesc Represents a TcpSocket.
                 * @constructor
                 * @param {picket.v1.Handler.TcpSocket.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const TcpSocket = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified TcpSocket message. Does not implicitly {@link picket.v1.Handler.TcpSocket.verify|verify} messages.
                 * @function encode
                 * @memberof picket.v1.Handler.TcpSocket
                 * @static
                 * @param {picket.v1.Handler.TcpSocket.$Properties} message TcpSocket message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                TcpSocket.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a TcpSocket message from the specified reader or buffer.
                 * @function decode
                 * @memberof picket.v1.Handler.TcpSocket
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.TcpSocket & picket.v1.Handler.TcpSocket.$Shape} TcpSocket
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                TcpSocket.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.picket.v1.Handler.TcpSocket();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return TcpSocket;
            })();

            Handler.Grpc = (function() {

                /**
                 * Properties of a Grpc.
                 * @typedef {Object} picket.v1.Handler.Grpc.$Properties
                 * @property {string} [service] Grpc service
                 * @property {string} [userAgent] Grpc userAgent
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Grpc.
                 * @memberof picket.v1.Handler
                 * @interface IGrpc
                 * @augments picket.v1.Handler.Grpc.$Properties
                 * @deprecated Use picket.v1.Handler.Grpc.$Properties instead.
                 */

                /**
                 * Shape of a Grpc.
                 * @typedef {picket.v1.Handler.Grpc.$Properties} picket.v1.Handler.Grpc.$Shape
                 */

                /**
                 * Constructs a new Grpc.
                 * @memberof picket.v1.Handler
                 * @classdesc Represents a Grpc.
                 * @constructor
                 * @param {picket.v1.Handler.Grpc.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Grpc = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Grpc service.
                 * @member {string} service
                 * @memberof picket.v1.Handler.Grpc
                 * @instance
                 */
                Grpc.prototype.service = "";

                /**
                 * Grpc userAgent.
                 * @member {string} userAgent
                 * @memberof picket.v1.Handler.Grpc
                 * @instance
                 */
                Grpc.prototype.userAgent = "";

                /**
                 * Encodes the specified Grpc message. Does not implicitly {@link picket.v1.Handler.Grpc.verify|verify} messages.
                 * @function encode
                 * @memberof picket.v1.Handler.Grpc
                 * @static
                 * @param {picket.v1.Handler.Grpc.$Properties} message Grpc message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Grpc.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.service != null && $Object.hasOwnProperty.call(message, "service") && message.service !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.service);
                    if (message.userAgent != null && $Object.hasOwnProperty.call(message, "userAgent") && message.userAgent !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.userAgent);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Grpc message from the specified reader or buffer.
                 * @function decode
                 * @memberof picket.v1.Handler.Grpc
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {picket.v1.Handler.Grpc & picket.v1.Handler.Grpc.$Shape} Grpc
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Grpc.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.picket.v1.Handler.Grpc();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.service = value;
                                else
                                    delete message.service;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.userAgent = value;
                                else
                                    delete message.userAgent;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Grpc;
            })();

            return Handler;
        })();

        v1.RelabelRule = (function() {

            /**
             * Properties of a RelabelRule.
             * @typedef {Object} picket.v1.RelabelRule.$Properties
             * @property {Array.<string>} [sourceLabels] RelabelRule sourceLabels
             * @property {string} [separator] RelabelRule separator
             * @property {string} [regex] RelabelRule regex
             * @property {string} [targetLabel] RelabelRule targetLabel
             * @property {string} [replacement] RelabelRule replacement
             * @property {string} [modulus] RelabelRule modulus
             * @property {string} [action] RelabelRule action
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a RelabelRule.
             * @memberof picket.v1
             * @interface IRelabelRule
             * @augments picket.v1.RelabelRule.$Properties
             * @deprecated Use picket.v1.RelabelRule.$Properties instead.
             */

            /**
             * Shape of a RelabelRule.
             * @typedef {picket.v1.RelabelRule.$Properties} picket.v1.RelabelRule.$Shape
             */

            /**
             * Constructs a new RelabelRule.
             * @memberof picket.v1
             * @classdesc Represents a RelabelRule.
             * @constructor
             * @param {picket.v1.RelabelRule.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const RelabelRule = function (properties) {
                this.sourceLabels = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * RelabelRule sourceLabels.
             * @member {Array.<string>} sourceLabels
             * @memberof picket.v1.RelabelRule
             * @instance
             */
            RelabelRule.prototype.sourceLabels = $util.emptyArray;

            /**
             * RelabelRule separator.
             * @member {string} separator
             * @memberof picket.v1.RelabelRule
             * @instance
             */
            RelabelRule.prototype.separator = "";

            /**
             * RelabelRule regex.
             * @member {string} regex
             * @memberof picket.v1.RelabelRule
             * @instance
             */
            RelabelRule.prototype.regex = "";

            /**
             * RelabelRule targetLabel.
             * @member {string} targetLabel
             * @memberof picket.v1.RelabelRule
             * @instance
             */
            RelabelRule.prototype.targetLabel = "";

            /**
             * RelabelRule replacement.
             * @member {string} replacement
             * @memberof picket.v1.RelabelRule
             * @instance
             */
            RelabelRule.prototype.replacement = "";

            /**
             * RelabelRule modulus.
             * @member {string} modulus
             * @memberof picket.v1.RelabelRule
             * @instance
             */
            RelabelRule.prototype.modulus = "";

            /**
             * RelabelRule action.
             * @member {string} action
             * @memberof picket.v1.RelabelRule
             * @instance
             */
            RelabelRule.prototype.action = "";

            /**
             * Encodes the specified RelabelRule message. Does not implicitly {@link picket.v1.RelabelRule.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.RelabelRule
             * @static
             * @param {picket.v1.RelabelRule.$Properties} message RelabelRule message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            RelabelRule.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.sourceLabels != null && message.sourceLabels.length)
                    for (let i = 0; i < message.sourceLabels.length; ++i)
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.sourceLabels[i]);
                if (message.separator != null && $Object.hasOwnProperty.call(message, "separator") && message.separator !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.separator);
                if (message.regex != null && $Object.hasOwnProperty.call(message, "regex") && message.regex !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.regex);
                if (message.targetLabel != null && $Object.hasOwnProperty.call(message, "targetLabel") && message.targetLabel !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.targetLabel);
                if (message.replacement != null && $Object.hasOwnProperty.call(message, "replacement") && message.replacement !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.replacement);
                if (message.modulus != null && $Object.hasOwnProperty.call(message, "modulus") && message.modulus !== "")
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.modulus);
                if (message.action != null && $Object.hasOwnProperty.call(message, "action") && message.action !== "")
                    writer.uint32(/* id 7, wireType 2 =*/58).string(message.action);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a RelabelRule message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.RelabelRule
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.RelabelRule & picket.v1.RelabelRule.$Shape} RelabelRule
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            RelabelRule.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.RelabelRule();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if (!(message.sourceLabels && message.sourceLabels.length))
                                message.sourceLabels = [];
                            message.sourceLabels.push(reader.stringVerify());
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.separator = value;
                            else
                                delete message.separator;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.regex = value;
                            else
                                delete message.regex;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.targetLabel = value;
                            else
                                delete message.targetLabel;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.replacement = value;
                            else
                                delete message.replacement;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.modulus = value;
                            else
                                delete message.modulus;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.action = value;
                            else
                                delete message.action;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return RelabelRule;
        })();

        v1.Limits = (function() {

            /**
             * Properties of a Limits.
             * @typedef {Object} picket.v1.Limits.$Properties
             * @property {number} [samples] Limits samples
             * @property {number} [labels] Limits labels
             * @property {number} [labelNameLength] Limits labelNameLength
             * @property {number} [labelValueLength] Limits labelValueLength
             * @property {boolean} [tooManyTargets] Limits tooManyTargets
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Limits.
             * @memberof picket.v1
             * @interface ILimits
             * @augments picket.v1.Limits.$Properties
             * @deprecated Use picket.v1.Limits.$Properties instead.
             */

            /**
             * Shape of a Limits.
             * @typedef {picket.v1.Limits.$Properties} picket.v1.Limits.$Shape
             */

            /**
             * Constructs a new Limits.
             * @memberof picket.v1
             * @classdesc Represents a Limits.
             * @constructor
             * @param {picket.v1.Limits.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Limits = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Limits samples.
             * @member {number} samples
             * @memberof picket.v1.Limits
             * @instance
             */
            Limits.prototype.samples = 0;

            /**
             * Limits labels.
             * @member {number} labels
             * @memberof picket.v1.Limits
             * @instance
             */
            Limits.prototype.labels = 0;

            /**
             * Limits labelNameLength.
             * @member {number} labelNameLength
             * @memberof picket.v1.Limits
             * @instance
             */
            Limits.prototype.labelNameLength = 0;

            /**
             * Limits labelValueLength.
             * @member {number} labelValueLength
             * @memberof picket.v1.Limits
             * @instance
             */
            Limits.prototype.labelValueLength = 0;

            /**
             * Limits tooManyTargets.
             * @member {boolean} tooManyTargets
             * @memberof picket.v1.Limits
             * @instance
             */
            Limits.prototype.tooManyTargets = false;

            /**
             * Encodes the specified Limits message. Does not implicitly {@link picket.v1.Limits.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Limits
             * @static
             * @param {picket.v1.Limits.$Properties} message Limits message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Limits.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.samples != null && $Object.hasOwnProperty.call(message, "samples") && message.samples !== 0)
                    writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.samples);
                if (message.labels != null && $Object.hasOwnProperty.call(message, "labels") && message.labels !== 0)
                    writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.labels);
                if (message.labelNameLength != null && $Object.hasOwnProperty.call(message, "labelNameLength") && message.labelNameLength !== 0)
                    writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.labelNameLength);
                if (message.labelValueLength != null && $Object.hasOwnProperty.call(message, "labelValueLength") && message.labelValueLength !== 0)
                    writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.labelValueLength);
                if (message.tooManyTargets != null && $Object.hasOwnProperty.call(message, "tooManyTargets") && message.tooManyTargets !== false)
                    writer.uint32(/* id 5, wireType 0 =*/40).bool(message.tooManyTargets);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Limits message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Limits
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Limits & picket.v1.Limits.$Shape} Limits
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Limits.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Limits();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.samples = value;
                            else
                                delete message.samples;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.labels = value;
                            else
                                delete message.labels;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.labelNameLength = value;
                            else
                                delete message.labelNameLength;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.labelValueLength = value;
                            else
                                delete message.labelValueLength;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.tooManyTargets = value;
                            else
                                delete message.tooManyTargets;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Limits;
        })();

        v1.Run = (function() {

            /**
             * Properties of a Run.
             * @typedef {Object} picket.v1.Run.$Properties
             * @property {string} [check] Run check
             * @property {string} [specHash] Run specHash
             * @property {number} [slotMs] Run slotMs
             * @property {number} [intervalMs] Run intervalMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Run.
             * @memberof picket.v1
             * @interface IRun
             * @augments picket.v1.Run.$Properties
             * @deprecated Use picket.v1.Run.$Properties instead.
             */

            /**
             * Shape of a Run.
             * @typedef {picket.v1.Run.$Properties} picket.v1.Run.$Shape
             */

            /**
             * Constructs a new Run.
             * @memberof picket.v1
             * @classdesc Represents a Run.
             * @constructor
             * @param {picket.v1.Run.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Run = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Run check.
             * @member {string} check
             * @memberof picket.v1.Run
             * @instance
             */
            Run.prototype.check = "";

            /**
             * Run specHash.
             * @member {string} specHash
             * @memberof picket.v1.Run
             * @instance
             */
            Run.prototype.specHash = "";

            /**
             * Run slotMs.
             * @member {number} slotMs
             * @memberof picket.v1.Run
             * @instance
             */
            Run.prototype.slotMs = 0;

            /**
             * Run intervalMs.
             * @member {number} intervalMs
             * @memberof picket.v1.Run
             * @instance
             */
            Run.prototype.intervalMs = 0;

            /**
             * Encodes the specified Run message. Does not implicitly {@link picket.v1.Run.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Run
             * @static
             * @param {picket.v1.Run.$Properties} message Run message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Run.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.check != null && $Object.hasOwnProperty.call(message, "check") && message.check !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.check);
                if (message.specHash != null && $Object.hasOwnProperty.call(message, "specHash") && message.specHash !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.specHash);
                if (message.slotMs != null && $Object.hasOwnProperty.call(message, "slotMs") && !$Object.is(message.slotMs, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.slotMs);
                if (message.intervalMs != null && $Object.hasOwnProperty.call(message, "intervalMs") && message.intervalMs !== 0)
                    writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.intervalMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Run message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Run
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Run & picket.v1.Run.$Shape} Run
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Run.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Run();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.check = value;
                            else
                                delete message.check;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.specHash = value;
                            else
                                delete message.specHash;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.slotMs = value;
                            else
                                delete message.slotMs;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.intervalMs = value;
                            else
                                delete message.intervalMs;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Run;
        })();

        v1.Job = (function() {

            /**
             * Properties of a Job.
             * @typedef {Object} picket.v1.Job.$Properties
             * @property {picket.v1.Run.$Properties} [run] Job run
             * @property {picket.v1.Task.$Properties} [task] Job task
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Job.
             * @memberof picket.v1
             * @interface IJob
             * @augments picket.v1.Job.$Properties
             * @deprecated Use picket.v1.Job.$Properties instead.
             */

            /**
             * Shape of a Job.
             * @typedef {{
             *   run?: picket.v1.Run.$Shape;
             *   task?: picket.v1.Task.$Shape;
             *   $unknowns?: Array.<Uint8Array>;
             * }} picket.v1.Job.$Shape
             */

            /**
             * Constructs a new Job.
             * @memberof picket.v1
             * @classdesc Represents a Job.
             * @constructor
             * @param {picket.v1.Job.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Job = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Job run.
             * @member {picket.v1.Run} run
             * @memberof picket.v1.Job
             * @instance
             */
            Job.prototype.run = null;

            /**
             * Job task.
             * @member {picket.v1.Task} task
             * @memberof picket.v1.Job
             * @instance
             */
            Job.prototype.task = null;

            /**
             * Encodes the specified Job message. Does not implicitly {@link picket.v1.Job.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Job
             * @static
             * @param {picket.v1.Job.$Properties} message Job message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Job.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.run != null && $Object.hasOwnProperty.call(message, "run"))
                    $root.picket.v1.Run.encode(message.run, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.task != null && $Object.hasOwnProperty.call(message, "task"))
                    $root.picket.v1.Task.encode(message.task, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Job message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Job
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Job & picket.v1.Job.$Shape} Job
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Job.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Job();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            message.run = $root.picket.v1.Run.decode(reader, reader.size(), $undefined, _depth + 1, message.run);
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            message.task = $root.picket.v1.Task.decode(reader, reader.size(), $undefined, _depth + 1, message.task);
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Job;
        })();

        v1.JobBatch = (function() {

            /**
             * Properties of a JobBatch.
             * @typedef {Object} picket.v1.JobBatch.$Properties
             * @property {Array.<picket.v1.Job.$Properties>} [jobs] JobBatch jobs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a JobBatch.
             * @memberof picket.v1
             * @interface IJobBatch
             * @augments picket.v1.JobBatch.$Properties
             * @deprecated Use picket.v1.JobBatch.$Properties instead.
             */

            /**
             * Shape of a JobBatch.
             * @typedef {{
             *   jobs?: Array.<picket.v1.Job.$Shape>;
             *   $unknowns?: Array.<Uint8Array>;
             * }} picket.v1.JobBatch.$Shape
             */

            /**
             * Constructs a new JobBatch.
             * @memberof picket.v1
             * @classdesc Represents a JobBatch.
             * @constructor
             * @param {picket.v1.JobBatch.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const JobBatch = function (properties) {
                this.jobs = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * JobBatch jobs.
             * @member {Array.<picket.v1.Job>} jobs
             * @memberof picket.v1.JobBatch
             * @instance
             */
            JobBatch.prototype.jobs = $util.emptyArray;

            /**
             * Encodes the specified JobBatch message. Does not implicitly {@link picket.v1.JobBatch.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.JobBatch
             * @static
             * @param {picket.v1.JobBatch.$Properties} message JobBatch message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            JobBatch.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.jobs != null && message.jobs.length)
                    for (let i = 0; i < message.jobs.length; ++i)
                        $root.picket.v1.Job.encode(message.jobs[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a JobBatch message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.JobBatch
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.JobBatch & picket.v1.JobBatch.$Shape} JobBatch
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            JobBatch.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.JobBatch();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if (!(message.jobs && message.jobs.length))
                                message.jobs = [];
                            message.jobs.push($root.picket.v1.Job.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return JobBatch;
        })();

        /**
         * Verdict enum.
         * @name picket.v1.Verdict
         * @enum {number}
         * @property {number} NOT_MEASURED=0 NOT_MEASURED value
         * @property {number} SUCCESS=1 SUCCESS value
         * @property {number} FAILURE=2 FAILURE value
         * @property {number} REJECTED=3 REJECTED value
         */
        v1.Verdict = (function() {
            const valuesById = $Object.create(null), values = $Object.create(valuesById);
            values[valuesById[0] = "NOT_MEASURED"] = 0;
            values[valuesById[1] = "SUCCESS"] = 1;
            values[valuesById[2] = "FAILURE"] = 2;
            values[valuesById[3] = "REJECTED"] = 3;
            return values;
        })();

        v1.Result = (function() {

            /**
             * Properties of a Result.
             * @typedef {Object} picket.v1.Result.$Properties
             * @property {picket.v1.Run.$Properties} [run] Result run
             * @property {picket.v1.Verdict} [verdict] Result verdict
             * @property {string} [reason] Result reason
             * @property {string} [detail] Result detail
             * @property {number} [lateMs] Result lateMs
             * @property {number} [durationMs] Result durationMs
             * @property {Array.<number>} [series] Result series
             * @property {Array.<number>} [values] Result values
             * @property {string} [excerpt] Result excerpt
             * @property {picket.v1.Certificate.$Properties} [refusedCertificate] Result refusedCertificate
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Result.
             * @memberof picket.v1
             * @interface IResult
             * @augments picket.v1.Result.$Properties
             * @deprecated Use picket.v1.Result.$Properties instead.
             */

            /**
             * Shape of a Result.
             * @typedef {picket.v1.Result.$Properties} picket.v1.Result.$Shape
             */

            /**
             * Constructs a new Result.
             * @memberof picket.v1
             * @classdesc Represents a Result.
             * @constructor
             * @param {picket.v1.Result.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Result = function (properties) {
                this.series = [];
                this.values = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Result run.
             * @member {picket.v1.Run} run
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.run = null;

            /**
             * Result verdict.
             * @member {picket.v1.Verdict} verdict
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.verdict = 0;

            /**
             * Result reason.
             * @member {string} reason
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.reason = "";

            /**
             * Result detail.
             * @member {string} detail
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.detail = "";

            /**
             * Result lateMs.
             * @member {number} lateMs
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.lateMs = 0;

            /**
             * Result durationMs.
             * @member {number} durationMs
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.durationMs = 0;

            /**
             * Result series.
             * @member {Array.<number>} series
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.series = $util.emptyArray;

            /**
             * Result values.
             * @member {Array.<number>} values
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.values = $util.emptyArray;

            /**
             * Result excerpt.
             * @member {string} excerpt
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.excerpt = "";

            /**
             * Result refusedCertificate.
             * @member {picket.v1.Certificate} refusedCertificate
             * @memberof picket.v1.Result
             * @instance
             */
            Result.prototype.refusedCertificate = null;

            /**
             * Encodes the specified Result message. Does not implicitly {@link picket.v1.Result.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Result
             * @static
             * @param {picket.v1.Result.$Properties} message Result message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Result.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.run != null && $Object.hasOwnProperty.call(message, "run"))
                    $root.picket.v1.Run.encode(message.run, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.verdict != null && $Object.hasOwnProperty.call(message, "verdict") && message.verdict !== 0)
                    writer.uint32(/* id 2, wireType 0 =*/16).int32(message.verdict);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.reason);
                if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.detail);
                if (message.lateMs != null && $Object.hasOwnProperty.call(message, "lateMs") && !$Object.is(message.lateMs, 0))
                    writer.uint32(/* id 5, wireType 5 =*/45).float(message.lateMs);
                if (message.durationMs != null && $Object.hasOwnProperty.call(message, "durationMs") && !$Object.is(message.durationMs, 0))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.durationMs);
                if (message.series != null && message.series.length)
                    writer.uint32(/* id 7, wireType 2 =*/58).uint32s(message.series);
                if (message.values != null && message.values.length)
                    writer.uint32(/* id 8, wireType 2 =*/66).doubles(message.values);
                if (message.excerpt != null && $Object.hasOwnProperty.call(message, "excerpt") && message.excerpt !== "")
                    writer.uint32(/* id 9, wireType 2 =*/74).string(message.excerpt);
                if (message.refusedCertificate != null && $Object.hasOwnProperty.call(message, "refusedCertificate"))
                    $root.picket.v1.Certificate.encode(message.refusedCertificate, writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Result message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Result
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Result & picket.v1.Result.$Shape} Result
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Result.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Result();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            message.run = $root.picket.v1.Run.decode(reader, reader.size(), $undefined, _depth + 1, message.run);
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.int32())
                                message.verdict = value;
                            else
                                delete message.verdict;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.detail = value;
                            else
                                delete message.detail;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 5)
                                break;
                            if (!$Object.is(value = reader.float(), 0))
                                message.lateMs = value;
                            else
                                delete message.lateMs;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.durationMs = value;
                            else
                                delete message.durationMs;
                            continue;
                        }
                    case 7: {
                            if (wireType === 2) {
                                if (!(message.series && message.series.length))
                                    message.series = [];
                                reader.uint32s(message.series);
                                continue;
                            }
                            if (wireType !== 0)
                                break;
                            if (!(message.series && message.series.length))
                                message.series = [];
                            message.series.push(reader.uint32());
                            continue;
                        }
                    case 8: {
                            if (wireType === 2) {
                                if (!(message.values && message.values.length))
                                    message.values = [];
                                reader.doubles(message.values);
                                continue;
                            }
                            if (wireType !== 1)
                                break;
                            if (!(message.values && message.values.length))
                                message.values = [];
                            message.values.push(reader.double());
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.excerpt = value;
                            else
                                delete message.excerpt;
                            continue;
                        }
                    case 10: {
                            if (wireType !== 2)
                                break;
                            message.refusedCertificate = $root.picket.v1.Certificate.decode(reader, reader.size(), $undefined, _depth + 1, message.refusedCertificate);
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Result;
        })();

        v1.Certificate = (function() {

            /**
             * Properties of a Certificate.
             * @typedef {Object} picket.v1.Certificate.$Properties
             * @property {string} [subject] Certificate subject
             * @property {string} [issuer] Certificate issuer
             * @property {Array.<string>} [names] Certificate names
             * @property {string} [sha256] Certificate sha256
             * @property {number} [expiryMs] Certificate expiryMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Certificate.
             * @memberof picket.v1
             * @interface ICertificate
             * @augments picket.v1.Certificate.$Properties
             * @deprecated Use picket.v1.Certificate.$Properties instead.
             */

            /**
             * Shape of a Certificate.
             * @typedef {picket.v1.Certificate.$Properties} picket.v1.Certificate.$Shape
             */

            /**
             * Constructs a new Certificate.
             * @memberof picket.v1
             * @classdesc Represents a Certificate.
             * @constructor
             * @param {picket.v1.Certificate.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Certificate = function (properties) {
                this.names = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Certificate subject.
             * @member {string} subject
             * @memberof picket.v1.Certificate
             * @instance
             */
            Certificate.prototype.subject = "";

            /**
             * Certificate issuer.
             * @member {string} issuer
             * @memberof picket.v1.Certificate
             * @instance
             */
            Certificate.prototype.issuer = "";

            /**
             * Certificate names.
             * @member {Array.<string>} names
             * @memberof picket.v1.Certificate
             * @instance
             */
            Certificate.prototype.names = $util.emptyArray;

            /**
             * Certificate sha256.
             * @member {string} sha256
             * @memberof picket.v1.Certificate
             * @instance
             */
            Certificate.prototype.sha256 = "";

            /**
             * Certificate expiryMs.
             * @member {number} expiryMs
             * @memberof picket.v1.Certificate
             * @instance
             */
            Certificate.prototype.expiryMs = 0;

            /**
             * Encodes the specified Certificate message. Does not implicitly {@link picket.v1.Certificate.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Certificate
             * @static
             * @param {picket.v1.Certificate.$Properties} message Certificate message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Certificate.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.subject != null && $Object.hasOwnProperty.call(message, "subject") && message.subject !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.subject);
                if (message.issuer != null && $Object.hasOwnProperty.call(message, "issuer") && message.issuer !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.issuer);
                if (message.names != null && message.names.length)
                    for (let i = 0; i < message.names.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.names[i]);
                if (message.sha256 != null && $Object.hasOwnProperty.call(message, "sha256") && message.sha256 !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.sha256);
                if (message.expiryMs != null && $Object.hasOwnProperty.call(message, "expiryMs") && !$Object.is(message.expiryMs, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.expiryMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Certificate message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Certificate
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Certificate & picket.v1.Certificate.$Shape} Certificate
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Certificate.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Certificate();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.subject = value;
                            else
                                delete message.subject;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.issuer = value;
                            else
                                delete message.issuer;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (!(message.names && message.names.length))
                                message.names = [];
                            message.names.push(reader.stringVerify());
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.sha256 = value;
                            else
                                delete message.sha256;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.expiryMs = value;
                            else
                                delete message.expiryMs;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Certificate;
        })();

        v1.Series = (function() {

            /**
             * Properties of a Series.
             * @typedef {Object} picket.v1.Series.$Properties
             * @property {string} [name] Series name
             * @property {string} [help] Series help
             * @property {Object.<string,string>} [labels] Series labels
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Series.
             * @memberof picket.v1
             * @interface ISeries
             * @augments picket.v1.Series.$Properties
             * @deprecated Use picket.v1.Series.$Properties instead.
             */

            /**
             * Shape of a Series.
             * @typedef {picket.v1.Series.$Properties} picket.v1.Series.$Shape
             */

            /**
             * Constructs a new Series.
             * @memberof picket.v1
             * @classdesc Represents a Series.
             * @constructor
             * @param {picket.v1.Series.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Series = function (properties) {
                this.labels = {};
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Series name.
             * @member {string} name
             * @memberof picket.v1.Series
             * @instance
             */
            Series.prototype.name = "";

            /**
             * Series help.
             * @member {string} help
             * @memberof picket.v1.Series
             * @instance
             */
            Series.prototype.help = "";

            /**
             * Series labels.
             * @member {Object.<string,string>} labels
             * @memberof picket.v1.Series
             * @instance
             */
            Series.prototype.labels = $util.emptyObject;

            /**
             * Encodes the specified Series message. Does not implicitly {@link picket.v1.Series.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Series
             * @static
             * @param {picket.v1.Series.$Properties} message Series message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Series.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                if (message.help != null && $Object.hasOwnProperty.call(message, "help") && message.help !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.help);
                if (message.labels != null && $Object.hasOwnProperty.call(message, "labels"))
                    for (let keys = $Object.keys(message.labels), i = 0; i < keys.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.labels[keys[i]]).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Series message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Series
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Series & picket.v1.Series.$Shape} Series
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Series.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, key, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Series();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.help = value;
                            else
                                delete message.help;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (message.labels === $util.emptyObject)
                                message.labels = {};
                            let end2 = reader.size() + reader.pos;
                            if (end2 > reader.len)
                                throw $RangeError("index out of range");
                            reader.len = end2;
                            key = "";
                            value = "";
                            while (reader.pos < end2) {
                                let tag2 = reader.tag();
                                wireType = tag2 & 7;
                                switch (tag2 >>>= 3) {
                                case 1:
                                    if (wireType !== 2)
                                        break;
                                    key = reader.stringVerify();
                                    continue;
                                case 2:
                                    if (wireType !== 2)
                                        break;
                                    value = reader.stringVerify();
                                    continue;
                                }
                                reader.skipType(wireType, _depth, tag2);
                            }
                            if (reader.pos !== end2)
                                throw $RangeError("index out of range");
                            reader.len = end;
                            if (key === "__proto__")
                                $util.makeProp(message.labels, key);
                            message.labels[key] = value;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Series;
        })();

        v1.ResultBatch = (function() {

            /**
             * Properties of a ResultBatch.
             * @typedef {Object} picket.v1.ResultBatch.$Properties
             * @property {string} [prober] ResultBatch prober
             * @property {Array.<picket.v1.Series.$Properties>} [series] ResultBatch series
             * @property {Array.<picket.v1.Result.$Properties>} [results] ResultBatch results
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ResultBatch.
             * @memberof picket.v1
             * @interface IResultBatch
             * @augments picket.v1.ResultBatch.$Properties
             * @deprecated Use picket.v1.ResultBatch.$Properties instead.
             */

            /**
             * Shape of a ResultBatch.
             * @typedef {picket.v1.ResultBatch.$Properties} picket.v1.ResultBatch.$Shape
             */

            /**
             * Constructs a new ResultBatch.
             * @memberof picket.v1
             * @classdesc Represents a ResultBatch.
             * @constructor
             * @param {picket.v1.ResultBatch.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ResultBatch = function (properties) {
                this.series = [];
                this.results = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ResultBatch prober.
             * @member {string} prober
             * @memberof picket.v1.ResultBatch
             * @instance
             */
            ResultBatch.prototype.prober = "";

            /**
             * ResultBatch series.
             * @member {Array.<picket.v1.Series>} series
             * @memberof picket.v1.ResultBatch
             * @instance
             */
            ResultBatch.prototype.series = $util.emptyArray;

            /**
             * ResultBatch results.
             * @member {Array.<picket.v1.Result>} results
             * @memberof picket.v1.ResultBatch
             * @instance
             */
            ResultBatch.prototype.results = $util.emptyArray;

            /**
             * Encodes the specified ResultBatch message. Does not implicitly {@link picket.v1.ResultBatch.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ResultBatch
             * @static
             * @param {picket.v1.ResultBatch.$Properties} message ResultBatch message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ResultBatch.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.prober != null && $Object.hasOwnProperty.call(message, "prober") && message.prober !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.prober);
                if (message.series != null && message.series.length)
                    for (let i = 0; i < message.series.length; ++i)
                        $root.picket.v1.Series.encode(message.series[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.results != null && message.results.length)
                    for (let i = 0; i < message.results.length; ++i)
                        $root.picket.v1.Result.encode(message.results[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ResultBatch message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ResultBatch
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ResultBatch & picket.v1.ResultBatch.$Shape} ResultBatch
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ResultBatch.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.ResultBatch();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.prober = value;
                            else
                                delete message.prober;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.series && message.series.length))
                                message.series = [];
                            message.series.push($root.picket.v1.Series.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (!(message.results && message.results.length))
                                message.results = [];
                            message.results.push($root.picket.v1.Result.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return ResultBatch;
        })();

        v1.SchedulerLease = (function() {

            /**
             * Properties of a SchedulerLease.
             * @typedef {Object} picket.v1.SchedulerLease.$Properties
             * @property {string} [holder] SchedulerLease holder
             * @property {number} [scheduledThroughMs] SchedulerLease scheduledThroughMs
             * @property {Object.<string,number>} [firstRunsThroughMs] SchedulerLease firstRunsThroughMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a SchedulerLease.
             * @memberof picket.v1
             * @interface ISchedulerLease
             * @augments picket.v1.SchedulerLease.$Properties
             * @deprecated Use picket.v1.SchedulerLease.$Properties instead.
             */

            /**
             * Shape of a SchedulerLease.
             * @typedef {picket.v1.SchedulerLease.$Properties} picket.v1.SchedulerLease.$Shape
             */

            /**
             * Constructs a new SchedulerLease.
             * @memberof picket.v1
             * @classdesc Represents a SchedulerLease.
             * @constructor
             * @param {picket.v1.SchedulerLease.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const SchedulerLease = function (properties) {
                this.firstRunsThroughMs = {};
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * SchedulerLease holder.
             * @member {string} holder
             * @memberof picket.v1.SchedulerLease
             * @instance
             */
            SchedulerLease.prototype.holder = "";

            /**
             * SchedulerLease scheduledThroughMs.
             * @member {number} scheduledThroughMs
             * @memberof picket.v1.SchedulerLease
             * @instance
             */
            SchedulerLease.prototype.scheduledThroughMs = 0;

            /**
             * SchedulerLease firstRunsThroughMs.
             * @member {Object.<string,number>} firstRunsThroughMs
             * @memberof picket.v1.SchedulerLease
             * @instance
             */
            SchedulerLease.prototype.firstRunsThroughMs = $util.emptyObject;

            /**
             * Encodes the specified SchedulerLease message. Does not implicitly {@link picket.v1.SchedulerLease.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.SchedulerLease
             * @static
             * @param {picket.v1.SchedulerLease.$Properties} message SchedulerLease message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            SchedulerLease.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.holder != null && $Object.hasOwnProperty.call(message, "holder") && message.holder !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.holder);
                if (message.scheduledThroughMs != null && $Object.hasOwnProperty.call(message, "scheduledThroughMs") && !$Object.is(message.scheduledThroughMs, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.scheduledThroughMs);
                if (message.firstRunsThroughMs != null && $Object.hasOwnProperty.call(message, "firstRunsThroughMs"))
                    for (let keys = $Object.keys(message.firstRunsThroughMs), i = 0; i < keys.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 1 =*/17).double(message.firstRunsThroughMs[keys[i]]).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a SchedulerLease message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.SchedulerLease
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.SchedulerLease & picket.v1.SchedulerLease.$Shape} SchedulerLease
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            SchedulerLease.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, key, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.SchedulerLease();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.holder = value;
                            else
                                delete message.holder;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.scheduledThroughMs = value;
                            else
                                delete message.scheduledThroughMs;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (message.firstRunsThroughMs === $util.emptyObject)
                                message.firstRunsThroughMs = {};
                            let end2 = reader.size() + reader.pos;
                            if (end2 > reader.len)
                                throw $RangeError("index out of range");
                            reader.len = end2;
                            key = "";
                            value = 0;
                            while (reader.pos < end2) {
                                let tag2 = reader.tag();
                                wireType = tag2 & 7;
                                switch (tag2 >>>= 3) {
                                case 1:
                                    if (wireType !== 2)
                                        break;
                                    key = reader.stringVerify();
                                    continue;
                                case 2:
                                    if (wireType !== 1)
                                        break;
                                    value = reader.double();
                                    continue;
                                }
                                reader.skipType(wireType, _depth, tag2);
                            }
                            if (reader.pos !== end2)
                                throw $RangeError("index out of range");
                            reader.len = end;
                            if (key === "__proto__")
                                $util.makeProp(message.firstRunsThroughMs, key);
                            message.firstRunsThroughMs[key] = value;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return SchedulerLease;
        })();

        v1.ProberStatus = (function() {

            /**
             * Properties of a ProberStatus.
             * @typedef {Object} picket.v1.ProberStatus.$Properties
             * @property {string} [prober] ProberStatus prober
             * @property {string} [location] ProberStatus location
             * @property {Array.<string>} [modules] ProberStatus modules
             * @property {boolean} [scheduling] ProberStatus scheduling
             * @property {number} [inFlight] ProberStatus inFlight
             * @property {number} [capacity] ProberStatus capacity
             * @property {number} [utilization] ProberStatus utilization
             * @property {number} [maxLateMs] ProberStatus maxLateMs
             * @property {Array.<picket.v1.ModuleFault.$Properties>} [moduleFaults] ProberStatus moduleFaults
             * @property {Array.<picket.v1.GuardedModule.$Properties>} [guardedModules] ProberStatus guardedModules
             * @property {Array.<string>} [denyCidr] ProberStatus denyCidr
             * @property {Array.<string>} [allowCidr] ProberStatus allowCidr
             * @property {string} [sealingKey] ProberStatus sealingKey
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ProberStatus.
             * @memberof picket.v1
             * @interface IProberStatus
             * @augments picket.v1.ProberStatus.$Properties
             * @deprecated Use picket.v1.ProberStatus.$Properties instead.
             */

            /**
             * Shape of a ProberStatus.
             * @typedef {picket.v1.ProberStatus.$Properties} picket.v1.ProberStatus.$Shape
             */

            /**
             * Constructs a new ProberStatus.
             * @memberof picket.v1
             * @classdesc Represents a ProberStatus.
             * @constructor
             * @param {picket.v1.ProberStatus.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ProberStatus = function (properties) {
                this.modules = [];
                this.moduleFaults = [];
                this.guardedModules = [];
                this.denyCidr = [];
                this.allowCidr = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ProberStatus prober.
             * @member {string} prober
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.prober = "";

            /**
             * ProberStatus location.
             * @member {string} location
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.location = "";

            /**
             * ProberStatus modules.
             * @member {Array.<string>} modules
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.modules = $util.emptyArray;

            /**
             * ProberStatus scheduling.
             * @member {boolean} scheduling
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.scheduling = false;

            /**
             * ProberStatus inFlight.
             * @member {number} inFlight
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.inFlight = 0;

            /**
             * ProberStatus capacity.
             * @member {number} capacity
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.capacity = 0;

            /**
             * ProberStatus utilization.
             * @member {number} utilization
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.utilization = 0;

            /**
             * ProberStatus maxLateMs.
             * @member {number} maxLateMs
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.maxLateMs = 0;

            /**
             * ProberStatus moduleFaults.
             * @member {Array.<picket.v1.ModuleFault>} moduleFaults
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.moduleFaults = $util.emptyArray;

            /**
             * ProberStatus guardedModules.
             * @member {Array.<picket.v1.GuardedModule>} guardedModules
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.guardedModules = $util.emptyArray;

            /**
             * ProberStatus denyCidr.
             * @member {Array.<string>} denyCidr
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.denyCidr = $util.emptyArray;

            /**
             * ProberStatus allowCidr.
             * @member {Array.<string>} allowCidr
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.allowCidr = $util.emptyArray;

            /**
             * ProberStatus sealingKey.
             * @member {string} sealingKey
             * @memberof picket.v1.ProberStatus
             * @instance
             */
            ProberStatus.prototype.sealingKey = "";

            /**
             * Encodes the specified ProberStatus message. Does not implicitly {@link picket.v1.ProberStatus.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ProberStatus
             * @static
             * @param {picket.v1.ProberStatus.$Properties} message ProberStatus message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ProberStatus.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.prober != null && $Object.hasOwnProperty.call(message, "prober") && message.prober !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.prober);
                if (message.location != null && $Object.hasOwnProperty.call(message, "location") && message.location !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.location);
                if (message.modules != null && message.modules.length)
                    for (let i = 0; i < message.modules.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.modules[i]);
                if (message.scheduling != null && $Object.hasOwnProperty.call(message, "scheduling") && message.scheduling !== false)
                    writer.uint32(/* id 4, wireType 0 =*/32).bool(message.scheduling);
                if (message.inFlight != null && $Object.hasOwnProperty.call(message, "inFlight") && message.inFlight !== 0)
                    writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.inFlight);
                if (message.capacity != null && $Object.hasOwnProperty.call(message, "capacity") && message.capacity !== 0)
                    writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.capacity);
                if (message.utilization != null && $Object.hasOwnProperty.call(message, "utilization") && !$Object.is(message.utilization, 0))
                    writer.uint32(/* id 7, wireType 5 =*/61).float(message.utilization);
                if (message.maxLateMs != null && $Object.hasOwnProperty.call(message, "maxLateMs") && !$Object.is(message.maxLateMs, 0))
                    writer.uint32(/* id 8, wireType 5 =*/69).float(message.maxLateMs);
                if (message.moduleFaults != null && message.moduleFaults.length)
                    for (let i = 0; i < message.moduleFaults.length; ++i)
                        $root.picket.v1.ModuleFault.encode(message.moduleFaults[i], writer.uint32(/* id 9, wireType 2 =*/74).fork(), _depth + 1).ldelim();
                if (message.guardedModules != null && message.guardedModules.length)
                    for (let i = 0; i < message.guardedModules.length; ++i)
                        $root.picket.v1.GuardedModule.encode(message.guardedModules[i], writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
                if (message.denyCidr != null && message.denyCidr.length)
                    for (let i = 0; i < message.denyCidr.length; ++i)
                        writer.uint32(/* id 11, wireType 2 =*/90).string(message.denyCidr[i]);
                if (message.allowCidr != null && message.allowCidr.length)
                    for (let i = 0; i < message.allowCidr.length; ++i)
                        writer.uint32(/* id 12, wireType 2 =*/98).string(message.allowCidr[i]);
                if (message.sealingKey != null && $Object.hasOwnProperty.call(message, "sealingKey") && message.sealingKey !== "")
                    writer.uint32(/* id 13, wireType 2 =*/106).string(message.sealingKey);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ProberStatus message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ProberStatus
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ProberStatus & picket.v1.ProberStatus.$Shape} ProberStatus
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ProberStatus.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.ProberStatus();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.prober = value;
                            else
                                delete message.prober;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.location = value;
                            else
                                delete message.location;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (!(message.modules && message.modules.length))
                                message.modules = [];
                            message.modules.push(reader.stringVerify());
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.scheduling = value;
                            else
                                delete message.scheduling;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.inFlight = value;
                            else
                                delete message.inFlight;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.capacity = value;
                            else
                                delete message.capacity;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 5)
                                break;
                            if (!$Object.is(value = reader.float(), 0))
                                message.utilization = value;
                            else
                                delete message.utilization;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 5)
                                break;
                            if (!$Object.is(value = reader.float(), 0))
                                message.maxLateMs = value;
                            else
                                delete message.maxLateMs;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            if (!(message.moduleFaults && message.moduleFaults.length))
                                message.moduleFaults = [];
                            message.moduleFaults.push($root.picket.v1.ModuleFault.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 10: {
                            if (wireType !== 2)
                                break;
                            if (!(message.guardedModules && message.guardedModules.length))
                                message.guardedModules = [];
                            message.guardedModules.push($root.picket.v1.GuardedModule.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 11: {
                            if (wireType !== 2)
                                break;
                            if (!(message.denyCidr && message.denyCidr.length))
                                message.denyCidr = [];
                            message.denyCidr.push(reader.stringVerify());
                            continue;
                        }
                    case 12: {
                            if (wireType !== 2)
                                break;
                            if (!(message.allowCidr && message.allowCidr.length))
                                message.allowCidr = [];
                            message.allowCidr.push(reader.stringVerify());
                            continue;
                        }
                    case 13: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.sealingKey = value;
                            else
                                delete message.sealingKey;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return ProberStatus;
        })();

        v1.ModuleFault = (function() {

            /**
             * Properties of a ModuleFault.
             * @typedef {Object} picket.v1.ModuleFault.$Properties
             * @property {string} [module] ModuleFault module
             * @property {string} [message] ModuleFault message
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ModuleFault.
             * @memberof picket.v1
             * @interface IModuleFault
             * @augments picket.v1.ModuleFault.$Properties
             * @deprecated Use picket.v1.ModuleFault.$Properties instead.
             */

            /**
             * Shape of a ModuleFault.
             * @typedef {picket.v1.ModuleFault.$Properties} picket.v1.ModuleFault.$Shape
             */

            /**
             * Constructs a new ModuleFault.
             * @memberof picket.v1
             * @classdesc Represents a ModuleFault.
             * @constructor
             * @param {picket.v1.ModuleFault.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ModuleFault = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ModuleFault module.
             * @member {string} module
             * @memberof picket.v1.ModuleFault
             * @instance
             */
            ModuleFault.prototype.module = "";

            /**
             * ModuleFault message.
             * @member {string} message
             * @memberof picket.v1.ModuleFault
             * @instance
             */
            ModuleFault.prototype.message = "";

            /**
             * Encodes the specified ModuleFault message. Does not implicitly {@link picket.v1.ModuleFault.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ModuleFault
             * @static
             * @param {picket.v1.ModuleFault.$Properties} message ModuleFault message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ModuleFault.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.module != null && $Object.hasOwnProperty.call(message, "module") && message.module !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.module);
                if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.message);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ModuleFault message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ModuleFault
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ModuleFault & picket.v1.ModuleFault.$Shape} ModuleFault
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ModuleFault.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.ModuleFault();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.module = value;
                            else
                                delete message.module;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.message = value;
                            else
                                delete message.message;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return ModuleFault;
        })();

        v1.GuardedModule = (function() {

            /**
             * Properties of a GuardedModule.
             * @typedef {Object} picket.v1.GuardedModule.$Properties
             * @property {string} [name] GuardedModule name
             * @property {Array.<string>} [grantedTo] GuardedModule grantedTo
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a GuardedModule.
             * @memberof picket.v1
             * @interface IGuardedModule
             * @augments picket.v1.GuardedModule.$Properties
             * @deprecated Use picket.v1.GuardedModule.$Properties instead.
             */

            /**
             * Shape of a GuardedModule.
             * @typedef {picket.v1.GuardedModule.$Properties} picket.v1.GuardedModule.$Shape
             */

            /**
             * Constructs a new GuardedModule.
             * @memberof picket.v1
             * @classdesc Represents a GuardedModule.
             * @constructor
             * @param {picket.v1.GuardedModule.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const GuardedModule = function (properties) {
                this.grantedTo = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * GuardedModule name.
             * @member {string} name
             * @memberof picket.v1.GuardedModule
             * @instance
             */
            GuardedModule.prototype.name = "";

            /**
             * GuardedModule grantedTo.
             * @member {Array.<string>} grantedTo
             * @memberof picket.v1.GuardedModule
             * @instance
             */
            GuardedModule.prototype.grantedTo = $util.emptyArray;

            /**
             * Encodes the specified GuardedModule message. Does not implicitly {@link picket.v1.GuardedModule.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.GuardedModule
             * @static
             * @param {picket.v1.GuardedModule.$Properties} message GuardedModule message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            GuardedModule.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                if (message.grantedTo != null && message.grantedTo.length)
                    for (let i = 0; i < message.grantedTo.length; ++i)
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.grantedTo[i]);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a GuardedModule message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.GuardedModule
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.GuardedModule & picket.v1.GuardedModule.$Shape} GuardedModule
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            GuardedModule.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.GuardedModule();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.grantedTo && message.grantedTo.length))
                                message.grantedTo = [];
                            message.grantedTo.push(reader.stringVerify());
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return GuardedModule;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
